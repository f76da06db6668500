import { expect } from 'vitest';
import { eventually } from '../support/daemon.ts';
import type { commandLine } from '../support/workspace.ts';

/** The real `harness-ops web` on a free port, with the link that it printed. */
export async function startWeb({ start }: Pick<ReturnType<typeof commandLine>, 'start'>) {
  const web = start('web', '--port', '0');
  await eventually(() => expect(web.output.stdout, web.output.stderr).toContain('\n'));
  return { ...web, link: new URL(web.output.stdout) };
}
