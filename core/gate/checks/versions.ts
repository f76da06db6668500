import type { Item } from '../evidence/item.ts';
import { Lookup } from '../evidence/lookup.ts';
import { inOrder, type Span, spansIn } from '../text/span.ts';
import type { Figure } from '../values/figure.ts';
import type { ReadText } from '../values/read-text.ts';
import { followsName, isVersion, type Version } from '../values/versions.ts';
import { absence } from './absence.ts';
import { backed, type Outcome, ungrounded } from './outcome.ts';
import { outOfScope, type Subject } from './subject.ts';

/** The addresses that RFC 5737 keeps for examples. They have the shape of a version, and are nobody's. */
const EXAMPLE_ADDRESS = /^(?:192\.0\.2|198\.51\.100|203\.0\.113)\.\d+$/;

/** A version is a name, not an amount: 3.10 is not 3.1, and nothing rounds. "2.1" may stand for 2.1.4, not the reverse. */
export function* checkVersions(subject: Subject): Iterable<Outcome> {
  const { draft } = subject;
  const releases = new Lookup(entriesOf);
  const named = draft.values.figures.filter((figure) => isVersion(draft, figure)).map((span) => asVersion(draft, span));
  const versions = inOrder([...draft.values.versions, ...named]);

  for (const paragraph of subject.paragraphs) {
    for (const version of spansIn(versions, paragraph)) {
      if (EXAMPLE_ADDRESS.test(version.number)) continue;
      const keys = [keyOf(version), `just ${keyOf({ ...version, number: version.number.replace(/\.0$/, '') })}`];
      const passage = releases.find(keys, paragraph.scope);
      if (passage) {
        yield backed(version, passage);
        continue;
      }
      const nearest = releases.find(
        [
          ...linesOf(version)
            .map((line) => `in ${line}`)
            .reverse(),
          'any',
        ],
        paragraph.scope,
      );
      const elsewhere = releases.find(keys, outOfScope(subject, paragraph));
      yield ungrounded(version, absence(subject, paragraph, version, { elsewhere, nearest }));
    }
  }
}

function* entriesOf(item: Item): Iterable<[string, Span]> {
  // "3.12" reads as a figure until a draft calls it a version.
  const plain = item.values.figures.filter((figure) => mayBeVersion(item, figure)).map((span) => asVersion(item, span));
  for (const version of [...item.values.versions, ...plain]) {
    yield [keyOf(version), version];
    yield [`just ${keyOf(version)}`, version];
  }
  for (const version of [...item.values.versions, ...plain.filter(({ number }) => number.includes('.'))]) {
    yield ['any', version];
    for (const line of linesOf(version)) {
      yield [`in ${line}`, version];
      // 2.0.0-rc.1 belongs to 2.0, but is not the release of 2.0.0.
      if (line !== version.number) yield [line, version];
    }
  }
}

/** Neither "4,650" nor "4 servers" bears out v4. */
function mayBeVersion(item: Item, figure: Figure): boolean {
  const written = item.lower.slice(figure.start, figure.end);
  if (/^\d+[.,]\d\d?$/.test(written)) return true;
  const isBare = !/^ [a-z]/.test(item.lower.slice(figure.end, figure.end + 2));
  return /^\d+$/.test(written) && (isBare || figure.form === 'identifier' || followsName(item, figure));
}

function asVersion({ lower }: ReadText, { start, end }: Span): Version {
  return { start, end, number: lower.slice(start, end).replace(',', '.') };
}

/** 2, 2.1 and 2.1.4, for 2.1.4. */
function linesOf({ number }: Version): string[] {
  return number.split('.').map((_, index, parts) => parts.slice(0, index + 1).join('.'));
}

function keyOf({ number, preview }: Version): string {
  return preview ? `${number}-${preview}` : number;
}
