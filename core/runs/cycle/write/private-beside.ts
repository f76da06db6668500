import type { Evidence } from '../../../content/evidence.ts';
import { detailsIn } from '../../../gate/checks/privacy.ts';

/**
 * Adds the passwords and private details of the run's other items to the first item of `evidence`, so that the gate
 * knows them. The Strategist has read those items, and may have copied such a detail into the brief.
 */
export function withPrivateOf(offered: Evidence[], evidence: Evidence[]): Evidence[] {
  const others = offered.filter(({ identity }) => !evidence.some((it) => it.identity === identity));
  const passwords = others.flatMap((item) => item.passwords ?? []);
  const privateBeside = [...new Set(others.flatMap(({ text }) => detailsIn(text).map(({ value }) => value)))];
  const [first, ...rest] = evidence;
  if (!first || passwords.length + privateBeside.length === 0) return evidence;
  const known = {
    passwords: [...(first.passwords ?? []), ...passwords],
    privateBeside: [...(first.privateBeside ?? []), ...privateBeside],
  };
  return [{ ...first, ...known }, ...rest];
}
