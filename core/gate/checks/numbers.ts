import { type Mention, mentionsAbout } from '../evidence/mentions.ts';
import { spanAt, spansIn } from '../text/span.ts';
import { isVersion } from '../values/versions.ts';
import { isYear } from '../values/years.ts';
import { absence } from './absence.ts';
import { closestRival, contradicts, misattachment } from './numbers/attachment.ts';
import { groupIn, withinBound } from './numbers/counts.ts';
import { derivation } from './numbers/derivation.ts';
import { partOfValue } from './numbers/parts.ts';
import { intervalIn, periodIn } from './numbers/periods.ts';
import { proportionIn, remainderIn, workedProportion } from './numbers/proportions.ts';
import { type Standing, standingOf } from './numbers/standing.ts';
import { passageOf, type Said, supportFor } from './numbers/support.ts';
import { backed, doubtful, type Outcome, says, ungrounded } from './outcome.ts';
import { outOfScope, type Subject, shown } from './subject.ts';

/** Every figure must be in the evidence, said of the same thing, or follow from two that are. */
export function* checkNumbers(subject: Subject): Iterable<Outcome> {
  const { draft } = subject;
  for (const paragraph of subject.paragraphs) {
    for (const figure of spansIn(draft.values.figures, paragraph)) {
      if (isYear(draft, figure) || isVersion(draft, figure)) continue;
      const said = { subject, paragraph, figure, context: draft.contextOf(figure) };
      const standing = standingOf(said);
      const outcome = standing === 'no-claim' ? undefined : judge(said, standing);
      if (outcome)
        yield outcome.verdict === 'ungrounded' && isExample(said) ? doubtful(figure, outcome.message) : outcome;
    }
  }
}

function judge(said: Said, standing: Standing): Outcome | undefined {
  const { subject, paragraph, figure } = said;
  const { matches, objection, nearest } = supportFor(said, paragraph.scope);
  const [best] = matches;
  const wrongThing = best && standing !== 'manner-of-speaking' ? misattachment(said, matches) : undefined;
  if (best && !wrongThing) return backed(figure, passageOf(best));

  const whole = partOfValue(said) ?? periodIn(said) ?? intervalIn(said) ?? proportionIn(said) ?? remainderIn(said);
  if (whole) return backed(figure, whole);
  const rival = closestRival(said, mentionsAbout(said.context, paragraph.scope));
  const isCountedOtherwise = rival !== undefined && contradicts(said, rival);
  const counted = withinBound(said, rival) ?? groupIn(said, rival);
  if (counted) return backed(figure, counted);
  const worked = derivation(said, isCountedOtherwise ? rival : undefined) ?? workedProportion(said);
  if (worked) return { span: figure, verdict: 'backed', ...worked };

  const isFirm = standing === 'claim' || isCountedOtherwise;
  if (!isFirm && standing === 'manner-of-speaking') return undefined;
  const report = isFirm ? ungrounded : doubtful;
  if (wrongThing)
    return report(figure, `${shown(subject, figure)} belongs to something else in the evidence. ${wrongThing}`);
  if (objection && !isCountedOtherwise)
    return report(figure, `${shown(subject, figure)} ${objection.why}. ${says(passageOf(objection.to))}`);
  const [elsewhere] = supportFor(said, outOfScope(subject, paragraph)).matches;
  const at = (mention: Mention | undefined) => mention && passageOf(mention);
  return report(
    figure,
    absence(subject, paragraph, figure, { elsewhere: at(elsewhere), nearest: at(rival ?? nearest) }),
  );
}

/** In `retries = 3` or an HTML tag the number is an example. Alone in backticks it is still a claim. */
function isExample({ subject: { page }, figure }: Said): boolean {
  const literal = spanAt(page.literals, figure.start);
  return literal !== undefined && /[=(<[{:]|(?:^|\s)--?[a-z]/.test(page.visible.slice(literal.start, literal.end));
}
