import * as z from 'zod';
import type { Channel, ChannelContext } from './channel.ts';
import { byPullRequest, byPush } from './repository/delivery.ts';
import { PullRequests, pullRequestSettings } from './repository/pull-requests.ts';
import { Repository, repositorySettings } from './repository/repository.ts';
import { channelSettings } from './settings.ts';
import { layoutSettings } from './site/layout.ts';
import type { Page } from './site/page.ts';
import { candidates } from './site/placement.ts';
import { sharedParts } from './site/shared-parts.ts';

const OUTSIDE = /^[/~]|(^|\/)(\.\.|\.git)(\/|$)/i;
const INSIDE = 'expected a path inside the repository, such as content/posts';

export const gitSettings = z.strictObject({
  type: z.literal('git').describe("Commits Markdown to a static site's repository."),
  ...channelSettings,
  ...repositorySettings,
  ...layoutSettings,
  path: layoutSettings.path
    .refine((path) => !OUTSIDE.test(path), INSIDE)
    .describe(`${layoutSettings.path.description}`),
  assets: layoutSettings.assets
    .refine((assets) => !OUTSIDE.test(assets?.path ?? ''), { error: INSIDE, path: ['path'] })
    .describe(`${layoutSettings.assets.description}`),
  pull_request: pullRequestSettings
    .optional()
    .describe('Opens a GitHub pull request instead of pushing to the branch.'),
});

export function gitChannel(settings: z.output<typeof gitSettings>, context: ChannelContext): Channel<Page> {
  const { repo, pull_request } = settings;
  const repository = new Repository(settings, context);
  const pulls = pull_request && new PullRequests(pull_request, repo, context.clock);
  return {
    ...sharedParts(settings, context, repository.mirror),
    account: pull_request ? [repo, pull_request.token] : [repo],
    address: (page) => candidates(page)[0].url,
    marked: (values, known) => repository.marked(settings, values, known),
    ...(pulls ? byPullRequest(repository, pulls) : byPush(repository)),
  };
}
