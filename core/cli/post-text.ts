import { critical, describeFinding } from '../gate/report.ts';
import type { OpenPost } from '../operator/amendments.ts';
import { readableDraft } from '../operator/drafts.ts';
import { reportPosts } from '../operator/report.ts';
import type { Result } from './command.ts';
import { describePosts } from './run-text.ts';
import { paint } from './style.ts';

/** A draft for the operator to decide on. CRITICAL findings have the numbers that `waive` takes. */
export function showPost({ name, state, post, draft, content, report }: OpenPost): Result {
  const posts = reportPosts(state, draft);
  const warnings = report.findings.filter(({ severity }) => severity === 'WARNING');
  const findings = [
    ...critical(report.findings).map(
      (finding, index) => `${index + 1}. ${paint('red', 'CRITICAL')} ${describeFinding(finding)}`,
    ),
    ...warnings.map((finding) => `   ${paint('yellow', 'WARNING')} ${describeFinding(finding)}`),
  ];
  return {
    json: {
      id: post.id,
      domain: name,
      run: draft.run,
      hash: draft.version.hash,
      draft: content,
      findings: report.findings,
      posts,
    },
    text: [readableDraft(content), findings.join('\n'), describePosts(posts)].filter(Boolean).join('\n\n'),
  };
}
