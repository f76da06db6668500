import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../support/folders.ts';
import { channelContract } from './contract.ts';
import { channelIn, outgoing, publish } from './site/posts.ts';

const commandChannel = (command: unknown, settings = {}, root = temporaryFolder()) =>
  channelIn(root, { type: 'command', command, ...settings });

/** Each script stands in for the publishing one. */
const FAULTS = {
  refusal: 'exit 65',
  'expired credentials': 'exit 77',
  unreachable: 'exit 75',
  'reply lost before storing': 'kill -9 $$',
  'reply lost after storing': 'store; kill -9 $$',
  'error after storing': 'store; exit 1',
};

for (const idempotent of [false, true]) {
  channelContract(idempotent ? 'an idempotent command' : 'command', {
    start() {
      const name = idempotent ? `"$(echo "$post" | cut -d '"' -f 8)"` : '$$';
      const store = `post=$(cat); store() { printf %s "$post" > posts/${name}; }; [ -f fault ] && . ./fault; store`;
      const root = temporaryFolder({ 'posts/.keep': '' });
      const upkeep = { update_command: 'cat > "$(ls posts/*)"', unpublish_command: 'rm -f posts/*' };
      const posts = () => readdirSync(join(root, 'posts')).filter((file) => file !== '.keep');
      return {
        open: () => commandChannel(store, { idempotent, ...upkeep }, root),
        copies: () => posts().map((file) => ({ text: readFileSync(join(root, 'posts', file), 'utf8') })),
        inject({ kind }) {
          writeFileSync(join(root, 'fault'), FAULTS[kind]);
          return () => rmSync(join(root, 'fault'));
        },
      };
    },
    settles: idempotent ? 'always' : 'never',
    inapplicable: { 'rate limit': 'it has no status of its own', 'stored late': 'the whole process tree is gone' },
  });
}

test.each([
  ['echo Uploading; echo https://example.com/a; echo Done', 'https://example.com/a'],
  [`printf '{\\n "url": "https://example.com/b"\\n}'`, 'https://example.com/b'],
  [`echo Uploading; echo '{"url": "https://example.com/c"}'`, 'https://example.com/c'],
  [`echo '{"url": "javascript:x"}'`, undefined],
  ['true', undefined],
])('%s gives the address %s', async (command, url) => {
  expect((await publish(commandChannel(command))).url).toBe(url);
});

test('a program that is missing is a settings failure, and the check finds it without running anything', async () => {
  const channel = commandChannel('./publish.sh --now');
  await expect(publish(channel)).rejects.toMatchObject({ class: 'config' });
  await expect(channel.check(await channel.render(outgoing()))).rejects.toMatchObject({ class: 'config' });
});

test('a timeout is an unknown outcome', async () => {
  await expect(publish(commandChannel('sleep 60', { timeout: '50ms' }))).rejects.toMatchObject({
    class: 'unknown-outcome',
  });
});

test('a script that was not asked to is never told of updates', () => {
  expect(commandChannel('true')).not.toHaveProperty('update');
  expect(commandChannel('true')).not.toHaveProperty('unpublish');
});
