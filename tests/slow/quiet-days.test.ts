import { expect, test } from 'vitest';
import { DAY, WEEK } from '../../core/io/clock.ts';
import { serve } from '../support/server.ts';
import { strategy } from '../support/workspace.ts';
import { writersDesk } from '../support/writing.ts';

test('with research, "nothing to write" is paid for again only after a change, or a week', async () => {
  const { url } = await serve((_, response) => response.end('The plan costs $20 a month.'));
  const sources = [
    { type: 'files', path: 'notes/*.md' },
    { type: 'page', url, standing: true },
  ];
  const settings = { sources, research: {}, gate: { reviewer: false } };
  const desk = await writersDesk({ settings, answers: { strategist: { output: { reasoning: 'None.', briefs: [] } } } });
  async function rolesAfter(wait: number) {
    const before = desk.roles().length;
    desk.clock.pass(wait);
    expect(await desk.run()).toMatchObject({ outcome: 'skipped' });
    return desk.roles().slice(before);
  }

  expect(await rolesAfter(0)).toEqual(['observer', 'strategist']);
  expect([await rolesAfter(DAY), await rolesAfter(5 * DAY)]).toEqual([[], []]);
  expect([await rolesAfter(DAY), await rolesAfter(DAY)]).toEqual([['strategist'], []]);
  desk.write({ 'domains/blog/strategy.md': strategy(settings, 'We now write for students.\n') });
  expect([await rolesAfter(DAY), await rolesAfter(DAY)]).toEqual([['strategist'], []]);
  desk.write({ 'notes/disk.md': '# A full disk\n\nThe disk filled up.\n' });
  expect([await rolesAfter(DAY), await rolesAfter(WEEK)]).toEqual([['observer', 'strategist'], ['strategist']]);
});
