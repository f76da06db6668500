import { setImmediate } from 'node:timers/promises';
import { type Clock, SECOND } from '../io/clock.ts';

/** Wakes the daemon on each second. Which slots are due is worked out from the journal, so the clock may jump. */
export class Tick {
  readonly #clock: Clock;
  #rung = new AbortController();

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  /** Ends the present wait, or else the next one. */
  ring(): void {
    this.#rung.abort();
  }

  async wait(): Promise<void> {
    await this.#clock.sleep(SECOND - (this.#clock.now() % SECOND), this.#rung.signal);
    // Signals and sockets get their turn even when there was no wait.
    await setImmediate();
    this.#rung = new AbortController();
  }
}
