import { channelContract } from '../channels/contract.ts';
import { hostedOrigin } from '../channels/site/origin.ts';
import { channelIn } from '../channels/site/posts.ts';
import { temporaryFolder } from '../support/folders.ts';

for (const settings of [
  { type: 'git', path: 'articles' },
  { type: 'zenn', username: 'writer' },
]) {
  channelContract(settings.type, {
    async start() {
      const [origin, root] = [await hostedOrigin(), temporaryFolder()];
      const articles = () => origin.files().filter((file) => file.startsWith('articles/'));
      return {
        open: () => channelIn(root, { ...settings, repo: origin.url }),
        copies: () =>
          articles()
            .map((file) => ({ text: origin.read(file) }))
            .filter(({ text }) => !text.includes('published: false')),
        inject: origin.inject,
      };
    },
    namesWait: false,
  });
}
