import type { BacklogRow } from '../../operator/views/backlog.ts';
import { table } from './table.ts';

export function describeBacklog(items: BacklogRow[]): string {
  const rows = items.map(({ id, filed_at, status, on = '', series, topic, angle, why }) => [
    id,
    filed_at.slice(0, 10),
    status,
    on,
    series ? `${series}: ${topic}` : topic,
    why ?? angle,
  ]);
  return rows.length > 0 ? table(['ID', 'FILED', 'STATUS', 'ON', 'TOPIC', 'NOTE'], rows) : 'The backlog is empty.';
}
