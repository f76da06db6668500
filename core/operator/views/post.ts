import type { DraftAsset } from '../../content/draft.ts';
import { toDraftFile } from '../../content/draft-file.ts';
import { openDraft } from '../../gate/stored.ts';
import { UsageError } from '../../io/failure.ts';
import type { DomainState } from '../../model/domain.ts';
import { type Draft, leadPost, standingVersion } from '../../model/drafts.ts';
import { otherWaitingEditions } from '../../model/editions.ts';
import { openChange } from '../../model/runs.ts';
import { Amendment } from '../../runs/amend/amendment.ts';
import { sideBySide } from '../../runs/amend/side-by-side.ts';
import { getBytes, getJson } from '../../store/json-artifacts.ts';
import type { Artifacts } from '../../store/store.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { findPost } from '../find.ts';
import { channelVersions } from './previews.ts';

/** A post with its draft's current version, opened. `asFile` is the text that an edit starts from. */
export async function openPost(workspace: Workspace, id: string) {
  const found = await findPost(workspace, id);
  const draft = structuredClone(found.draft);
  const artifacts = workspace.store.artifacts(found.name);
  const opened = await openDraft(artifacts, draft.version);
  const standing =
    standingVersion(draft) === draft.version ? opened : await openDraft(artifacts, standingVersion(draft));
  const edit = await uncheckedEdit(artifacts, found.state, draft);
  const asFile = toDraftFile(
    edit ? { ...edit.writing, body: edit.writing.body.replace(/^\n+|\n+$/g, '') } : standing.content,
  );
  const recheck = await sideBySide(artifacts, found.state, draft, opened.content);
  return { ...found, ...opened, recheck, draft, standing: standing.content, edit, asFile };
}
export type OpenPost = Awaited<ReturnType<typeof openPost>>;

/** The other editions that await approval, opened, with the id that approves them and this draft as they are now. */
export async function openOtherEditions(workspace: Workspace, { state, draft }: OpenPost) {
  if (state.drafts[draft.id]?.gatedAt !== draft.gatedAt) return { others: [] };
  const { id, drafts } = otherWaitingEditions(state, draft);
  // The state is live. A text that changes from here on no longer matches the id, so the approval is refused.
  return { id, others: await Promise.all(drafts.map((it) => openPost(workspace, leadPost(state, it)))) };
}

/** One image of a post's draft. No other artifact can be read this way. */
export async function readImageOf(
  workspace: Workspace,
  id: string,
  hash: string,
): Promise<{ name: string; bytes: Buffer }> {
  const opened = await openPost(workspace, id);
  const { name, content } = opened;
  // A short post carries its article's cover, which may be newer than its own.
  const covers = async () =>
    (await channelVersions(workspace, opened)).flatMap(({ preview }) => ('cover' in preview && preview.cover) || []);
  const isWanted = (asset: DraftAsset) => asset.hash === hash;
  const asset = content.assets.find(isWanted) ?? (await covers()).find(isWanted);
  if (!asset) throw new UsageError(`${id} has no such image.`);
  return { name: asset.name, bytes: await getBytes(workspace.store.artifacts(name), hash) };
}

/** The operator's last edit, if the gate has not finished with it. Until it has, the draft holds the text before it. */
async function uncheckedEdit(artifacts: Artifacts, state: DomainState, draft: Draft) {
  const run = openChange(state, draft);
  if (!run?.request) return undefined;
  const request = await getJson(artifacts, run.request, Amendment);
  return request.kind === 'edit' ? { run: run.id, ...request.manuscript } : undefined;
}
