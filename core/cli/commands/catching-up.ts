import * as z from 'zod';
import { advance } from '../../engine/driver.ts';
import { POSTS_ONLY } from '../../engine/due.ts';
import { syncNotices } from '../../engine/turn.ts';
import { adoptPosts } from '../../operator/actions/adopt.ts';
import { renameChannel, renameDomain } from '../../operator/actions/rename.ts';
import { loadDomain } from '../../workspace/domain.ts';
import { command } from '../command.ts';

const name = z.string();

const adoptCommand = command({
  usage: 'adopt <domain>',
  summary: 'take in the posts that were sent without the state knowing, after a restore or a loss',
  example: 'adopt blog',
  input: z.object({ domain: name }),
  async run({ domain }, session) {
    const workspace = await session.act();
    const adopted = await adoptPosts(workspace, await loadDomain(workspace, domain), session.decider.by);
    const posts = adopted.map(({ channel, title, url }) => ({ channel, title, url }));
    const lines = posts.map(({ channel, title }) => `Took in "${title}" on ${channel}.`);
    return { json: { domain, posts }, text: [...lines, `The state of ${domain} is up to date.`].join('\n') };
  },
});

const renameDomainCommand = command({
  usage: 'rename domain <from> <to>',
  summary: 'rename a domain with all of its state, whether or not you have renamed its folder',
  example: 'rename domain blog engineering',
  input: z.object({ from: name, to: name }),
  async run({ from, to }, session) {
    const workspace = await session.act();
    await renameDomain(workspace, { from, to, by: session.decider.by });
    await syncNotices(workspace, await loadDomain(workspace, to));
    return { json: { from, to }, text: `${from} is now ${to}.` };
  },
});

const renameChannelCommand = command({
  usage: 'rename channel <domain> <from> <to>',
  summary: "give a channel's posts and figures the new name that it has in the strategy",
  example: 'rename channel blog folder site',
  input: z.object({ domain: name, from: name, to: name }),
  async run({ domain, from, to }, session) {
    const workspace = await session.act();
    const loaded = await loadDomain(workspace, domain);
    const posts = await renameChannel(workspace, loaded, { from, to, by: session.decider.by });
    await advance(workspace, loaded, POSTS_ONLY);
    return { json: { domain, from, to, posts }, text: `The posts of ${from} now belong to ${to}.` };
  },
});

export const catchingUpCommands = [adoptCommand, renameDomainCommand, renameChannelCommand];
