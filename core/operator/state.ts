import type { Kinds } from '../store/maintenance.ts';
import { metricsJournal } from '../store/metrics.ts';
import { APPROVALS } from '../store/records/approvals.ts';
import { DOMAIN_JOURNAL } from '../store/records/domain.ts';
import { WORKSPACE_JOURNAL } from '../store/records/workspace.ts';

/** Every journal that this release writes. One that is missing here is verified only for what all records share. */
export const JOURNALS: Kinds = {
  workspace: [WORKSPACE_JOURNAL],
  domain: [DOMAIN_JOURNAL, APPROVALS, metricsJournal],
};
