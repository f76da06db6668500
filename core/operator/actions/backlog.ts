import { type Collected, collected } from '../../content/evidence.ts';
import { withoutHidden } from '../../content/hidden.ts';
import { holdsCredential, webAddress, withoutTracking } from '../../content/links.ts';
import { Refusal, UsageError } from '../../io/failure.ts';
import { newId } from '../../io/hash.ts';
import { didYouMean } from '../../io/nearest.ts';
import { redact } from '../../io/secrets.ts';
import { comingDay } from '../../io/typed-time.ts';
import { oneLine } from '../../io/words.ts';
import { type BacklogItem, type BacklogState, type Filed, isOwed, openItems } from '../../model/backlog.ts';
import type { DomainEntry, DomainState } from '../../model/domain.ts';
import { normalId } from '../../model/ids.ts';
import { versionsIn } from '../../runs/cycle/plan/repeats.ts';
import { withoutSecrets } from '../../sources/web/address.ts';
import { putJson } from '../../store/json-artifacts.ts';
import { domainJournal, loadDomain } from '../../workspace/domain.ts';
import { requireDomain } from '../../workspace/domain-folders.ts';
import type { Workspace } from '../../workspace/workspace.ts';

export interface Topic {
  topic: string;
  angle: string;
  /** The pages that are its evidence. */
  urls?: string[];
  /** The day that it is to go out, such as `2027-03-13` or, when adding, `friday`. */
  on?: string;
  series?: string;
}

const MOST_ADDRESSES = 10;

interface Changes {
  drop?: string;
  /** With no `day`, the item's day is taken away. Its posts move too, if it is written already. */
  move?: { item: string; day?: string };
  /** A topic in the operator's own words, which are its evidence. */
  add?: Topic;
}

/** Makes all of the changes in one write, or none if any is refused. Returns the id of the topic that it added. */
export async function changeBacklog(workspace: Workspace, name: string, { drop, move, add }: Changes, by: string) {
  await requireDomain(workspace, name);
  const on = await dayIn(workspace, name, move?.day);
  const item = add && (await newItem(workspace, name, add, [asEvidence(add)]));
  let id: string | undefined;
  await domainJournal(workspace, name).transact((state) => {
    const dropped = drop === undefined ? undefined : findItem(state, name, drop);
    const moved = move && findItem(state, name, move.item);
    if (moved && moved === dropped) throw new UsageError(`${moved.id} cannot be both moved and dropped.`);
    const added =
      item &&
      adding(
        Object.values(state.backlog).filter((it) => it !== dropped),
        item,
        by,
      );
    id = added?.id;
    return [
      ...(dropped ? dropping(state, dropped, by) : []),
      ...(moved ? dating(moved, on, by) : []),
      ...(added?.entries ?? []),
    ];
  });
  return id;
}

/** Files a topic that brings no evidence with it, such as one that a model thought of. */
export async function addToBacklog(workspace: Workspace, name: string, topic: Topic, by: string): Promise<void> {
  await requireDomain(workspace, name);
  const item = await newItem(workspace, name, topic, []);
  await domainJournal(workspace, name).transact(({ backlog }) => adding(Object.values(backlog), item, by).entries);
}

export function addOwnTopic(workspace: Workspace, name: string, add: Topic, by: string) {
  return changeBacklog(workspace, name, { add }, by);
}

export async function dropFromBacklog(workspace: Workspace, name: string, drop: string, by: string): Promise<void> {
  await changeBacklog(workspace, name, { drop }, by);
}

export async function moveTopic(workspace: Workspace, name: string, item: string, day: string | undefined, by: string) {
  await changeBacklog(workspace, name, { move: { item, day } }, by);
}

function dropping(state: DomainState, item: BacklogItem, by: string): DomainEntry[] {
  const { id } = item;
  if (item.closed?.status === 'dropped') return isOwed(item) ? [{ type: 'backlog.dropped', item: id, by }] : [];
  if (item.closed) throw new Refusal(`${id} has been published already.`);
  if (!openItems(state).includes(item))
    throw new Refusal(`${id} is being written or has a post. Cancel its run or reject its post, which drops it.`);
  return [{ type: 'backlog.dropped', item: id, by }];
}

function dating(item: BacklogItem, on: string | undefined, by: string): DomainEntry[] {
  if (!isOwed(item))
    throw new Refusal(`${item.id} has been ${item.closed?.status === 'done' ? 'published' : 'dropped'} already.`);
  return [{ type: 'backlog.dated', item: item.id, on, by }];
}

/** A topic that is among `items` already keeps its id. */
function adding(items: BacklogItem[], item: Filed, by: string): { id: string; entries: DomainEntry[] } {
  const { topic, angle, cites, urls, on } = item;
  const series = items.find((it) => it.series?.toLowerCase() === item.series?.toLowerCase())?.series ?? item.series;
  const twin = items.find((it) => isOwed(it) && it.topic === topic);
  if (!twin) return { id: item.id, entries: [{ type: 'backlog.added', item: { ...item, series }, by }] };
  if (series && series !== twin.series)
    throw new Refusal(`That topic is in the backlog already, as ${twin.id}. Drop it first to put it in a series.`);
  // The item that is there stays as it is, so a new angle for the same topic would be lost.
  if (cites.length > 0 && angle && twin.angle !== angle)
    throw new Refusal(`That topic is in the backlog already, as ${twin.id}. Drop it first to give it a new angle.`);
  if (urls?.some((url) => !twin.urls?.includes(url)))
    throw new Refusal(`That topic is in the backlog already, as ${twin.id}. Drop it first to give it other pages.`);
  return { id: twin.id, entries: twin.closed || (on && on !== twin.on) ? dating(twin, on ?? twin.on, by) : [] };
}

function findItem({ backlog }: BacklogState, name: string, typed: string): BacklogItem {
  const id = normalId(typed);
  const item = Object.values(backlog).find((it) => it.id === id);
  if (!item) throw new UsageError(`${name} has no backlog item "${typed}".${didYouMean(id, Object.keys(backlog))}`);
  return item;
}

async function dayIn(workspace: Workspace, name: string, typed: string | undefined): Promise<string | undefined> {
  if (typed === undefined) return undefined;
  return comingDay(typed, (await loadDomain(workspace, name)).timezone, workspace.clock.now());
}

function asEvidence({ topic, angle }: Topic): Collected {
  const item = { key: topic, text: withoutHidden(`${topic}\n\n${angle}`).trim() };
  return collected(item, { source: 'backlog', kind: 'item', own: true });
}

async function newItem(workspace: Workspace, name: string, given: Topic, evidence: Collected[]): Promise<Filed> {
  const plain = (text: string) => oneLine(redact(withoutHidden(text)));
  const [topic, angle] = [plain(given.topic), plain(given.angle)];
  if (!topic) throw new UsageError('A backlog item needs a topic.');
  const urls = checkedAddresses(given.urls);
  const series = given.series && plain(given.series);
  if (series === '') throw new UsageError('A series needs a name.');
  const on = await dayIn(workspace, name, given.on);
  return {
    id: newId('b'),
    topic,
    angle,
    evidence: await putJson(workspace.store.artifacts(name), evidence),
    cites: evidence.map(({ identity }) => identity),
    versions: versionsIn(topic),
    urls,
    on,
    series,
  };
}

function checkedAddresses(typed: string[] = []): string[] | undefined {
  if (typed.length > MOST_ADDRESSES) throw new UsageError(`A topic takes at most ${MOST_ADDRESSES} addresses.`);
  const urls = typed.map((written) => {
    const url = webAddress(written);
    if (!url) throw new UsageError(`"${redact(written)}" is not an address that begins with http:// or https://.`);
    if (holdsCredential(written.trim()) || withoutSecrets(url) !== new URL(url).href)
      throw new UsageError(
        `The address at ${new URL(url).host} holds a password or a token, which the backlog would store. ` +
          'Read it with a page source, and keep the secret in .env.',
      );
    return withoutTracking(url);
  });
  return urls.length > 0 ? [...new Set(urls)] : undefined;
}
