import { workAndReport } from '../../core/engine/foreground.ts';
import type { editPost } from '../../core/operator/actions/amend.ts';
import { inProcess } from '../support/in-process.ts';
import { DRAFT } from '../support/newsroom.ts';
import { sentencesAsked } from '../support/reviewing.ts';
import { workspace } from '../support/workspace.ts';

export const INVENTED = { output: { ...DRAFT, body: 'Median latency fell from 120 ms to 17 ms. [E1]' } };

/** A workspace with the operator layer open on it, and the Reviewer on. */
export async function blogWith(setup: Parameters<typeof workspace>[0]) {
  const blog = await workspace(setup);
  const desk = await inProcess(blog.root);
  const worked = async (started: ReturnType<typeof editPost>) =>
    workAndReport(desk.workspace, (await started).domain, (await started).run);
  return { ...blog, ...desk, worked };
}

/** A Reviewer who gives every sentence this verdict. */
export const verdicts = (verdict: object) => (request) => ({
  output: { verdicts: sentencesAsked(request).map(({ label: sentence }) => ({ sentence, ...verdict })) },
});
