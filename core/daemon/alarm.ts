import { type Clock, SECOND } from '../io/clock.ts';

/** node-cron waits for the wall clock, so when that is set back it says nothing until the time has come round again. */
const LONGEST_SLEEP = 1.5 * SECOND;

interface Alarm {
  /** Ends the present sleep, or else the next. */
  ring(): void;
  sleepUntil(time: number): Promise<void>;
  stop(): Promise<void>;
}

/** Rings every second. node-cron is only the tick: it keeps no cursor, and drops a slot that it sleeps through. */
export async function setAlarm(clock: Clock): Promise<Alarm> {
  const { schedule } = await import('node-cron');
  let hasRung = false;
  let wake = () => {};
  const ring = () => {
    hasRung = true;
    wake();
  };
  const tick = schedule('* * * * * *', ring, { timezone: 'UTC', suppressMissedWarning: true });
  return {
    ring,
    async sleepUntil(time) {
      let timer: NodeJS.Timeout | undefined;
      // Even a sleep of no length lets signals and sockets have their turn.
      await new Promise<void>((resolve) => {
        wake = resolve;
        timer = setTimeout(resolve, hasRung ? 0 : Math.max(0, Math.min(time - clock.now(), LONGEST_SLEEP)));
      });
      clearTimeout(timer);
      hasRung = false;
    },
    stop: async () => tick.destroy(),
  };
}
