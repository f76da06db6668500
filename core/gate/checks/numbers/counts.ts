import type { Passage } from '../../evidence/item.ts';
import type { Figure } from '../../values/figures.ts';
import type { Rival } from './attachment.ts';
import { passageOf, type Said } from './support.ts';

const AND = /^(?: [a-z]{1,20}){1,3} (?:and|e|y) $/;
/** Larger counts are added only where the draft speaks of a total. */
const LARGEST_GROUP = 10;

/** "More than 100 users" is loose where the evidence counts 5,000 users, but it is true. */
export function withinBound({ figure, context }: Said, rival: Rival | undefined): Passage | undefined {
  if (!rival || rival.context.bound || rival.figure.inRange) return undefined;
  const gap = countOf(rival.figure) - countOf(figure);
  const holds = (context.bound === 'over' && gap > 0) || (context.bound === 'under' && gap < 0);
  const isSameThing = context.counted.length > 0 && context.counted.join() === rival.context.counted.join();
  return holds && isSameThing ? passageOf(rival) : undefined;
}

/** "Five children" for "three boys and two girls": a small group, under a name that is neither part's. */
export function groupIn({ paragraph, figure, context }: Said, rival: Rival | undefined): Passage | undefined {
  const [name] = context.counted;
  const size = countOf(figure);
  if (!name || !(size <= LARGEST_GROUP) || context.bound || rival?.context.counted[0] === name) return undefined;
  for (const item of paragraph.scope) {
    const { figures } = item.values;
    for (const [index, first] of figures.entries()) {
      const second = figures[index + 1];
      if (!second || countOf(first) + countOf(second) !== size) continue;
      const isPart = (part: Figure) => !item.contextOf(part).counted.includes(name);
      if (AND.test(item.lower.slice(first.end, second.start)) && [first, second].every(isPart))
        return { item, start: first.start, end: second.end };
    }
  }
  return undefined;
}

/** Not a number, for a measure or a rank. */
function countOf({ amounts: [amount], form }: Figure): number {
  return amount && !amount.unit && (form === 'digits' || form === 'words') ? amount.value : Number.NaN;
}
