import * as z from 'zod';
import { changeBacklog } from '../../operator/actions/backlog.ts';
import { listBacklog } from '../../operator/views/backlog.ts';
import { calendarOf } from '../../operator/views/calendar.ts';
import { command } from '../command.ts';
import { describeBacklog } from '../text/backlog.ts';
import { describeLate } from '../text/calendar.ts';

const optional = z.string().optional();

export const backlogCommand = command({
  usage: 'backlog <domain>',
  summary: 'list the topics that wait to be written, add one of your own, move one to another day, or drop one',
  example: 'backlog blog --add "Why we left Redis" --angle "For teams with one small queue"',
  options: {
    '--add <topic>': 'add a topic; your words count as evidence',
    '--angle <text>': 'with --add: who it is for, and the point to make',
    '--url <address...>': 'with --add: pages that are its evidence',
    '--on <day>': "with --add or --move: the day that it goes out, such as 2027-03-13 or friday, in the domain's zone",
    '--series <name>': 'with --add: make it the next part of this series',
    '--move <id>': 'give an item the day in --on; "--on none" takes its day away',
    '--drop <id>': 'drop an open item',
  },
  input: z
    .object({
      domain: z.string(),
      add: optional,
      angle: optional,
      url: z.array(z.string()).optional(),
      on: optional,
      series: optional,
      move: optional,
      drop: optional,
    })
    .refine(({ add, angle }) => angle === undefined || add !== undefined, '--angle goes with --add.')
    .refine(({ add, url }) => url === undefined || add !== undefined, '--url goes with --add.')
    .refine(({ add, series }) => series === undefined || add !== undefined, '--series goes with --add.')
    .refine(({ add, move, on }) => on === undefined || (add ?? move) !== undefined, '--on goes with --add or --move.')
    .refine(({ move, on }) => move === undefined || on !== undefined, '--move needs --on.'),
  async run({ domain, add, angle = '', url: urls, on: day, series, move, drop }, session) {
    const on = day === 'none' ? undefined : day;
    const workspace = await session.view();
    const changes = {
      drop,
      move: move === undefined ? undefined : { item: move, day: on },
      add: add === undefined ? undefined : { topic: add, angle, urls, on, series },
    };
    const isChange = (drop ?? move ?? add) !== undefined;
    const id = isChange ? await changeBacklog(workspace, domain, changes, session.decider.by) : undefined;
    const items = await listBacklog(workspace, domain);
    const { entries = [] } = on ? await calendarOf(workspace, domain, 1) : {};
    return { json: { id, items }, text: [describeBacklog(items), ...describeLate(entries)].join('\n') };
  },
});
