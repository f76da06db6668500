import type { Mention } from '../evidence/mentions.ts';
import { spanAt, spansIn } from '../text/span.ts';
import { proportionAround } from '../values/shares.ts';
import { isVersion } from '../values/versions.ts';
import { isYear } from '../values/years.ts';
import { absence } from './absence.ts';
import { betterFit, closestRival, contradicts, isSure, type Rival } from './numbers/attachment.ts';
import { partOfValue } from './numbers/parts.ts';
import type { Said } from './numbers/said.ts';
import { standingOf } from './numbers/standing.ts';
import { type Match, passageOf, supportFor } from './numbers/support.ts';
import { backed, type Outcome, says, ungrounded } from './outcome.ts';
import { outOfScope, type Subject, sharesLanguage, shown } from './subject.ts';

/** Every figure must be in the evidence, and said of the same thing. Code does no arithmetic: that is the Reviewer's to show. */
export function* checkNumbers(subject: Subject): Iterable<Outcome> {
  const { draft } = subject;
  for (const paragraph of subject.paragraphs) {
    let judgedTo = 0;
    for (const figure of spansIn(draft.values.figures, paragraph)) {
      if (figure.start < judgedTo || isYear(draft, figure) || isVersion(draft, figure)) continue;
      const said = { subject, paragraph, figure, context: draft.contextOf(figure) };
      let outcome = judge(said);
      // Neither number of "six in ten" is in evidence that says 62%, but the two together are.
      const share = outcome?.verdict === 'ungrounded' && proportionAround(draft, figure);
      if (share) outcome = judge({ ...said, figure: share, context: draft.contextOf(share) }) ?? outcome;
      judgedTo = outcome?.span.end ?? 0;
      if (outcome && (outcome.verdict === 'backed' || !isExample(said))) yield outcome;
    }
  }
}

function judge(said: Said): Outcome | undefined {
  const { subject, paragraph, figure } = said;
  const standing = standingOf(said);
  if (standing === 'no-claim') return undefined;
  const { matches, objection, nearest } = supportFor(said, paragraph.scope);
  const counts = (rival: Rival) => !subject.options.withoutGuesses || isSure(said, matches, rival);
  const [best] = matches;
  if (best) {
    const other = standing === 'claim' ? betterFit(said, matches) : undefined;
    if (!other || !counts(other)) return backed(figure, passageOf(best));
    const [here, there] = [says(passageOf(best)), says(passageOf(other))];
    const rival = `This sentence's words are nearer to "${other.item.words(other.figure)}"${there === here ? '.' : `, where ${there}`}`;
    return ungrounded(figure, `${shown(subject, figure)} may be a figure of something else. ${here} ${rival}`);
  }
  const whole = partOfValue(said);
  if (whole) return backed(figure, whole);

  const rival = closestRival(said);
  const isCountedOtherwise = rival !== undefined && contradicts(said, rival) && counts(rival);
  if (standing === 'manner-of-speaking' && !isCountedOtherwise) return undefined;
  if (objection && isOnTheSubject(said, objection.to) && !isCountedOtherwise)
    return ungrounded(figure, `${shown(subject, figure)} ${objection.why}. ${says(passageOf(objection.to))}`);
  const [elsewhere] = supportFor(said, outOfScope(subject, paragraph)).matches;
  const at = (mention: Mention | undefined) => mention && passageOf(mention);
  const leads = { elsewhere: at(elsewhere), nearest: at(rival ?? nearest) };
  return ungrounded(figure, absence(subject, paragraph, figure, leads));
}

/** The same digits in a sentence about something else are a coincidence. Across languages, only units can tell. */
function isOnTheSubject({ subject, figure }: Said, match: Match): boolean {
  const haveUnits = [figure, match.figure].every(({ amounts }) => amounts[0]?.unit);
  return match.affinity > 0 || (haveUnits && !sharesLanguage(subject, match.item));
}

/** In `retries = 3` or an HTML tag the number is an example. Alone in backticks it is still a claim. */
function isExample({ subject: { page }, figure }: Said): boolean {
  const literal = spanAt(page.literals, figure.start);
  return literal !== undefined && /[=(<[{:]|(?:^|\s)--?[a-z]/.test(page.visible.slice(literal.start, literal.end));
}
