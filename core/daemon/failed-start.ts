import { readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { parseDocument } from 'yaml';
import * as z from 'zod';
import { loadEnvironment } from '../config/environment.ts';
import { readSettings } from '../config/settings.ts';
import { type Clock, DAY } from '../io/clock.ts';
import type { Failure } from '../io/failure.ts';
import { writeAtomically } from '../io/files.ts';
import { derivedId } from '../io/hash.ts';
import { hostName } from '../io/host.ts';
import { parseJson } from '../io/json.ts';
import type { Log } from '../io/log.ts';
import { decode, withUnixLineEnds } from '../io/text.ts';
import { destinationsOf } from '../notices/destinations/registry.ts';
import { pulseFile } from '../notices/health/daemons.ts';
import { causeOf, explainTrouble } from '../notices/incidents.ts';
import { announce } from '../notices/outbox.ts';
import { PRIVATE_FILE } from '../store/disk.ts';
import { HarnessSettings } from '../workspace/harness-settings.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { notifyDirectly, recoveryNotice } from './direct-notices.ts';

/** The last notice of a failed start. It is kept in a file of its own, because the journal may be what is broken. */
const Told = z.object({ cause: z.string(), at: z.number() });

/** Tells the operator once a day for each cause, if enough of `harness.yaml` can be read to reach them. */
export async function notifyOfFailedStart(root: string, failure: Failure, clock: Clock, log: Log): Promise<void> {
  const cause = causeOf(failure.toJSON());
  const told = await lastTold(root);
  if (told?.cause === cause && Math.abs(clock.now() - told.at) < DAY) return;
  const title = `The daemon on ${hostName()} cannot start (${failure.class})`;
  const did = 'Nothing is run or published until that is mended and the daemon is started again.';
  const explained = explainTrouble({ failure: failure.toJSON(), did, next: { action: 'doctor' } });
  const settings = await noticeSettings(root);
  if (destinationsOf(settings).length === 0) return;
  if (!(await notifyDirectly({ settings, clock, log }, { level: 'failure', title, ...explained }))) return;
  const text = JSON.stringify({ cause, at: clock.now() });
  for (const file of markers(root)) await writeAtomically(file, text, { mode: PRIVATE_FILE }).catch(() => {});
}

/** Sends "Recovered" if the operator was told that an earlier start had failed. */
export async function notifyOfGoodStart(workspace: Workspace): Promise<void> {
  const told = await lastTold(workspace.root);
  if (!told) return;
  const title = `Recovered: the daemon on ${hostName()} has started`;
  await announce(workspace, [{ key: `started:${told.cause}:${told.at}`, write: () => recoveryNotice(title) }]);
  for (const file of markers(workspace.root)) await rm(file, { force: true }).catch(() => {});
}

/**
 * The second file is for when `data/` cannot be written. systemd's runtime folder survives a restart of the service.
 */
function markers(root: string): string[] {
  const elsewhere = process.env.RUNTIME_DIRECTORY ?? tmpdir();
  return [join(dirname(pulseFile(root)), 'failed-start'), join(elsewhere, derivedId('harness-ops-failed-start', root))];
}

async function lastTold(root: string): Promise<z.infer<typeof Told> | undefined> {
  const texts = await Promise.all(markers(root).map((file) => readFile(file, 'utf8').catch(() => '')));
  return texts.flatMap((text) => Told.safeParse(parseJson(text)).data ?? []).sort((a, b) => b.at - a.at)[0];
}

/** The settings for notices. Each key is read alone, so that a mistake elsewhere in the file does not hide it. */
async function noticeSettings(root: string): Promise<HarnessSettings> {
  const bytes = await readFile(join(root, 'harness.yaml')).catch(() => Buffer.alloc(0));
  const yaml = withUnixLineEnds(decode(bytes).text);
  const environment = await loadEnvironment(root).catch(() => process.env);
  const read = (key: string) => {
    const lines = new RegExp(String.raw`^${key}:.*(\n([ \t#].*)?$)*`, 'm').exec(yaml)?.[0];
    try {
      const alone = lines ?? JSON.stringify({ [key]: parseDocument(yaml).toJS()[key] });
      return readSettings(alone, HarnessSettings, { file: 'harness.yaml', environment });
    } catch {
      return undefined;
    }
  };
  return {
    ...HarnessSettings.parse({}),
    telegram: read('telegram')?.telegram,
    slack_url: read('slack_url')?.slack_url,
  };
}
