import * as z from 'zod';
import { DraftContent } from '../content/draft.ts';
import { Evidence } from '../content/evidence.ts';
import type { Version } from '../model/drafts.ts';
import { getJson } from '../store/json-artifacts.ts';
import type { Artifacts } from '../store/store.ts';
import { Report } from './report.ts';

/** One version of a draft, with the evidence that it was checked against and what the gate found. */
export async function openDraft(artifacts: Artifacts, version: Version) {
  return {
    content: await getJson(artifacts, version.hash, DraftContent),
    evidence: await getJson(artifacts, version.evidence, z.array(Evidence)),
    report: await getJson(artifacts, version.report, Report),
  };
}
