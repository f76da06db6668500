import { SECOND } from '../io/clock.ts';
import { classify } from '../io/failure.ts';
import { isSuccess, refusal, request } from '../io/http.ts';
import { type Problem, problemsOf } from '../notices/health/health.ts';
import { loadDomain } from '../workspace/domain.ts';
import type { LiveFiles } from './files.ts';

/**
 * The service behind `heartbeat_url` raises the alarm when pings stop. So they stop while there is a problem that no
 * notice can tell of. One that has been told does not stop them, or it would hide the daemon's death.
 */
export async function pingHeartbeat(files: LiveFiles): Promise<void> {
  const { workspace } = files;
  const { settings, signal, log } = workspace;
  if (!settings.heartbeat_url) return;
  const warn = (msg: string) => log({ level: 'warn', msg, step: 'heartbeat' });
  const problems = await problemsOf(workspace, async (name) => files.domain(name) ?? loadDomain(workspace, name));
  const isNew = ({ kind, domains }: Problem) => kind === 'unreadable' && domains.every((it) => files.isBeingSetUp(it));
  const unheard = problems.find((problem) => !problem.told && !isNew(problem));
  if (unheard) return warn(`No heartbeat is sent, as no notice has told of this: ${unheard.message}`);
  try {
    const reply = await request(settings.heartbeat_url, { redirects: true, timeout: 10 * SECOND, signal });
    if (!isSuccess(reply)) throw refusal(reply, 'heartbeat_url');
  } catch (error) {
    if (!signal.aborted) warn(classify(error).message);
  }
}
