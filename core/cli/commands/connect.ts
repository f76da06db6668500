import { once } from 'node:events';
import { createServer } from 'node:http';
import { createInterface } from 'node:readline';
import * as z from 'zod';
import type { Authorization } from '../../channels/channel.ts';
import { localDay } from '../../io/calendar.ts';
import { iso, MINUTE } from '../../io/clock.ts';
import { Failure } from '../../io/failure.ts';
import { connectChannel } from '../../operator/actions/connect.ts';
import { command } from '../command.ts';

export const connectCommand = command({
  usage: 'connect <domain> <channel>',
  summary: 'log an X or LinkedIn channel in, with a browser on this machine or any other',
  example: 'connect blog linkedin',
  input: z.object({ domain: z.string(), channel: z.string() }),
  async run({ domain: name, channel }, session) {
    const domain = await session.domain(name);
    const { account, lapsesAt } = await connectChannel(await session.view(), domain, channel, visit);
    return {
      json: { domain: domain.name, channel, account, lapses_at: iso(lapsesAt) },
      text: `Connected ${channel} as ${account}, until ${localDay(lapsesAt, domain.timezone)} at least.`,
    };
  },
});

const PATIENCE = 15 * MINUTE;

/** Takes whichever comes first: the browser itself, if it is on this machine, or its address, pasted. */
async function visit({ address, returnsTo, state }: Omit<Authorization, 'finish'>): Promise<URLSearchParams> {
  const server = createServer();
  const { protocol, hostname, port } = new URL(returnsTo);
  const isHere = protocol === 'http:' && ['127.0.0.1', 'localhost'].includes(hostname);
  // If the port is taken, pasting still works.
  if (isHere) await once(server.listen(Number(port || 80), '127.0.0.1'), 'listening').catch(() => {});
  // The address is not logged, since a log takes its `state` for a secret.
  process.stderr.write(
    `Open this in a browser, and allow the app:\n\n${address}\n\n` +
      `If the browser then fails to load ${returnsTo}, paste the whole of its address here at once:\n`,
  );
  const lines = createInterface({ input: process.stdin });
  try {
    return await new Promise((resolve, reject) => {
      const giveUp = (why: string) => reject(new Failure('auth', `The log-in was not finished: ${why}.`));
      setTimeout(giveUp, PATIENCE, `nothing came in ${PATIENCE / MINUTE} minutes`).unref();
      lines.on('line', (line) => line.trim() && resolve(queryOf(line)));
      lines.on('close', () => server.listening || giveUp('no address was pasted'));
      server.on('request', ({ url = '' }, response) => {
        const isOurs = queryOf(url).get('state') === state;
        response.writeHead(isOurs ? 200 : 404, { 'content-type': 'text/plain' });
        response.end(
          isOurs ? 'Go back to the terminal.' : 'No log-in waits here.',
          () => isOurs && resolve(queryOf(url)),
        );
      });
    });
  } finally {
    lines.close();
    server.close().closeAllConnections();
  }
}

function queryOf(address: string): URLSearchParams {
  return new URLSearchParams(/\?([^#\s"']*)/.exec(address)?.[1]);
}
