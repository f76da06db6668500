import * as z from 'zod';
import { WebAlone } from '../../daemon/web-alone.ts';
import { signInLink, whereServed } from '../../web/access.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { command } from '../command.ts';
import type { Session } from '../session.ts';

const NOT_A_PORT = 'expected a port from 0 to 65535';

const web = command({
  usage: 'web',
  summary: 'serve the dashboard, and print the link that signs you in',
  example: 'web --port 8080',
  options: {
    '--port <number>': 'default: web.port, or 7433; 0 takes any that is free',
    '--link': 'only print the link, for a dashboard that is being served',
  },
  input: z.object({
    port: z.coerce.number<string>(NOT_A_PORT).int(NOT_A_PORT).min(0, NOT_A_PORT).max(65_535, NOT_A_PORT).optional(),
    link: z.boolean().optional(),
  }),
  async run({ port, link }, session) {
    const announce = async (workspace: Workspace, url: string) => print(session, await signInLink(workspace, url));
    if (link) {
      const workspace = await session.view();
      await announce(workspace, await whereServed(workspace, port));
    } else await new WebAlone(await session.act(), port, announce).serve();
    return undefined;
  },
});

export const webCommands = [web];

/** Prints directly, because a `Result` would have the token redacted. */
function print({ json }: Session, url: string): void {
  process.stdout.write(`${json ? JSON.stringify({ url }) : url}\n`);
}
