import { type Clock, DAY, HOUR } from '../../core/io/clock.ts';
import { openStore } from '../../core/store/open.ts';
import { Diary, write } from './history/diary.ts';

interface HistorySettings {
  days: number;
  /** The last run is that of the last 07:00 UTC at least an hour before this clock's time. */
  clock?: Pick<Clock, 'now'>;
  /** Languages by domain: `en` or `ja`. */
  domains?: Record<string, string>;
  /** The last days have their artifacts, and a time for each record. Before them, a day's records share one. */
  detailedDays?: number;
}

/**
 * Makes `root` a workspace that has run daily for `days`, the same for the same settings. It needs no network. In each
 * domain the last run's draft awaits approval and the one before is blocked: their posts' ids are returned.
 */
export async function writeHistory(root: string, settings: HistorySettings) {
  const { days, clock = Date, domains = { blog: 'en' }, detailedDays = 7 } = settings;
  const last = Math.floor((clock.now() - 8 * HOUR) / DAY) * DAY + 7 * HOUR;
  const time = { now: last };
  const store = await openStore({ root, clock: { now: () => time.now, sleep: async () => {} } });
  const diaries = Object.entries(domains).map(([name, language]) => new Diary(store, time, name, language));
  try {
    for (let day = 0; day < days; day++) {
      const ago = days - 1 - day;
      for (const diary of diaries) await diary.live(day, ago, last - ago * DAY, ago < detailedDays);
    }
  } finally {
    await store.close();
  }
  write(root, 'harness.yaml', 'timezone: UTC\n');
  for (const diary of diaries) diary.writeFiles(root, days - 1);
  return Object.fromEntries(diaries.map(({ name, waiting }) => [name, waiting]));
}
