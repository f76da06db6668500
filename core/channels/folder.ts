import { constants, existsSync } from 'node:fs';
import { access, stat } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import * as z from 'zod';
import { Failure } from '../io/failure.ts';
import type { Channel, ChannelContext } from './channel.ts';
import { channelSettings } from './settings.ts';
import { markedIn } from './site/history.ts';
import { layoutSettings } from './site/layout.ts';
import type { Page } from './site/page.ts';
import { candidates, Placement, receiptOf } from './site/placement.ts';
import { sharedParts } from './site/shared-parts.ts';
import { Site } from './site/site.ts';

export const folderSettings = z.strictObject({
  type: z.literal('folder').describe('Writes Markdown files for a static site.'),
  ...channelSettings,
  ...layoutSettings,
});

export function folderChannel(settings: z.output<typeof folderSettings>, context: ChannelContext): Channel<Page> {
  const { root } = context;
  const site = new Site(root, settings.templates);
  const address = ({ url, file }: Page | Placement) => url ?? pathToFileURL(resolve(root, file)).href;
  const receipt = (placement: Placement) => ({ ...receiptOf(placement, true), url: address(placement) });
  return {
    ...sharedParts(settings, context, { folder: root, current: async () => root }),
    account: [resolve(root, settings.path)],
    address: (page) => address(candidates(page)[0]),
    publish: async (page, attempt) => receipt(await site.add(page, attempt)),
    async reconcile(_, { memo }) {
      const placement = Placement.safeParse(memo).data;
      const state = placement && (await site.fileState(placement));
      if (placement && state === 'ours') return receipt(placement);
      return state === 'foreign' ? 'unsure' : 'resend';
    },
    update: async (page, { detail }, attempt) => receipt(await site.replace(page, Placement.parse(detail), attempt)),
    unpublish: ({ detail }) => site.remove(Placement.parse(detail)),
    marked: (values, known) => markedIn(root, settings, values, known),
    async check(sample) {
      const { file } = candidates(sample)[0];
      await assertWritable(dirname(resolve(root, file)));
      return `Can write posts such as ${file}.`;
    },
  };
}

async function assertWritable(folder: string): Promise<void> {
  if (!existsSync(folder)) return assertWritable(dirname(folder));
  const fix = "Correct the channel's path.";
  if (!(await stat(folder)).isDirectory()) throw new Failure('config', `${folder} is a file, not a folder.`, { fix });
  await access(folder, constants.W_OK);
}
