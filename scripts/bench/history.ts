import { writeHistory } from '../../tests/support/history.ts';
import { sideBySide, timedCommand, timeToReady } from './measure.ts';
import { addDomain, type Figure, type Rig } from './rig.ts';

/** What ten years of daily runs, posts and metrics cost, against one. */
export async function historyFigures(rig: Rig): Promise<Figure[]> {
  const [ten, one] = [await aged(rig, 3650), await aged(rig, 365)];
  const compare = async (what: string, measure: (root: string) => Promise<number>): Promise<Figure> => {
    const times = await sideBySide(
      () => measure(ten),
      () => measure(one),
    );
    return { figure: `${what} with 10 years of history, against 1`, ...times, unit: 'ms', most: 1.3 };
  };
  const cycle = async (root: string) => {
    rig.addNote(root, 'blog');
    rig.api.requests.length = 0;
    const ms = await timedCommand(root, 'run');
    if (rig.api.requests.length !== 4) throw new Error(`The cycle made ${rig.api.requests.length} calls.`);
    return ms;
  };
  return [
    await compare('A cycle', cycle),
    await compare('`status`', (root) => timedCommand(root, 'status')),
    await compare('Start to ready', timeToReady),
  ];
}

async function aged(rig: Rig, days: number): Promise<string> {
  const root = rig.folder();
  await writeHistory(root, { days });
  rig.configure(root);
  addDomain(root, 'blog');
  return root;
}
