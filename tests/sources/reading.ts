import { systemClock } from '../../core/io/clock.ts';
import { openSource, SourceSettings } from '../../core/sources/registry.ts';

/** A source opened from settings as the operator would write them. */
export function source(settings: object, context = {}) {
  return openSource(SourceSettings.parse(settings), { root: '.', timezone: 'UTC', clock: systemClock, ...context });
}
