// Another process on the same store. Each message calls a method, and is answered with its result.
import { writeSync } from 'node:fs';
import { systemClock } from '../../core/io/clock.ts';
import { openStore } from '../../core/store/open.ts';
import type { Lease } from '../../core/store/store.ts';
import { note, notes } from './notes.ts';

const [root, databaseUrl] = process.argv.slice(2);
const store = await openStore({ root, databaseUrl, clock: systemClock });
const journal = store.journal(notes, 'blog');
let lease: Lease | undefined;

const methods = {
  self: () => store.self,
  async lease(name) {
    lease = await store.lease(name);
    return lease?.epoch ?? null;
  },
  release: () => lease.release(),
  append: async (text) => (await journal.transact(note(text), lease)).texts.length,
  async count(times) {
    for (let i = 0; i < times; i++) await journal.transact(({ texts }) => note(String(texts.length))());
  },
  /** Sends itself `signal` while it holds the journal's lock. */
  interrupt: (signal) =>
    journal.transact(() => {
      writeSync(1, 'locked');
      process.kill(process.pid, signal);
      return note('interrupted')();
    }, lease),
  handleTermOnce: () => void process.once('SIGTERM', () => setTimeout(() => process.exit(7), 50)),
};

process.on('message', async ([method, ...args]) => {
  try {
    process.send({ value: await methods[method](...args) });
  } catch (error) {
    process.send({
      error: { name: error.constructor.name, class: error.class, message: error.message, fix: error.fix },
    });
  }
});
process.on('disconnect', () => process.exit());
process.send({});
