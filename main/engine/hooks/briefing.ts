import type { Episode } from '../../history';
import { skippedByReason, skippedText, type Checkout } from '../../code';
import { within } from '../../platform/clock';
import { gitLocationAt } from '../../platform/git/location';
import { upwardsFrom } from '../../platform/paths';
import { clipped, counted, oneLine } from '../../platform/wording';
import { lastSessionLines, ownSessionLines } from '../context/past-sessions';
import type { Fact, Hook } from './hook';

const LINE_LENGTH = 260;
const NAMED = 5;
/** A save made a moment ago belongs in it, but a long backlog must not cost the whole briefing. */
const CATCH_UP_MS = 80;
/** The same for what is still being learned from the last session. */
const RECORD_WAIT_MS = 20;

/** What a session should know as it starts, the most needed first. */
export async function briefing(hook: Hook): Promise<Fact[]> {
  const { checkout, session } = hook;
  if (!checkout) return [{ line: notIndexed(hook.caller.cwd) }];
  await within(hook.services.clock, RECORD_WAIT_MS, hook.services.sessionRecorder.caughtUp());
  const ids = [`agent_id is ${session.agentId}`, session.id && `session_id is ${session.id}`];
  // A subagent is given its task, and has no use for what its parent's last session left.
  const forParent = async () => [
    ...short([
      `This session's ${ids.filter(Boolean).join(' and its ')}.`,
      ...(await changes(hook, checkout)),
      ...pausedWork(hook, checkout),
    ]),
    ...(isCompacted(hook) ? [] : await lastSessionLines(hook.services, checkout, session.id)),
  ];
  const lines = [
    ...short([
      `Repository ${checkout.repoId} ${stateOf(checkout)}.`,
      ...skippedFiles(hook, checkout),
    ]),
    ...(session.subagentId ? [] : await forParent()),
    ...short([...fleetState(hook, checkout), ...(await teamIndex(hook, checkout))]),
  ];
  return lines.map((line) => ({ line }));
}

/** What a compaction may have lost. A session's first prompt is still before it. */
export async function ownTask({ services, session, prompt }: Hook): Promise<Fact[]> {
  if (session.id === undefined || session.subagentId) return [];
  if (prompt && services.sessionLog.currentTurn(session.id) === 1) return [];
  return (await ownSessionLines(services, session.id)).map((line) => ({ line }));
}

function isCompacted({ services, session, afresh }: Hook): boolean {
  return afresh && services.sessionLog.currentTurn(session.id ?? '') !== undefined;
}

function short(lines: string[]): string[] {
  return lines.map((line) => clipped(oneLine(line), LINE_LENGTH));
}

function stateOf({ complete, outdated }: Checkout): string {
  if (outdated) return `is indexed but ${outdated}, so Cairn's answers may be behind its files`;
  return complete
    ? "is indexed and watched, so Cairn's tools can answer for its code, history and memories"
    : "is still being indexed, and Cairn's tools answer for more of its code as that goes on";
}

function skippedFiles({ services }: Hook, { id }: Checkout): string[] {
  const skipped = skippedText(skippedByReason(services.indexDb, id));
  return skipped === '' ? [] : [`Not in the index (explain_file): ${skipped}.`];
}

function notIndexed(cwd: string | undefined): string {
  const root = cwd && ([...upwardsFrom(cwd)].find(gitLocationAt) ?? cwd);
  const how = 'index_directory with its path, or `cairn index` in a shell, adds it';
  const folder = root ? clipped(root, LINE_LENGTH) : 'This folder';
  return `${folder} is not indexed in Cairn, so no answer is about it yet; ${how}.`;
}

async function changes({ services, agent }: Hook, checkout: Checkout) {
  const { sessions, history } = services;
  const { repoId, root } = checkout;
  let isCaughtUp = false;
  const catchUp = history.caughtUp(checkout).then(() => (isCaughtUp = true));
  await within(services.clock, CATCH_UP_MS, catchUp);
  const since = sessions.lastVisit(repoId, agent);
  sessions.visit(repoId, agent, history.cursor(repoId));
  if (since === undefined) return [];
  const episodes = history
    .changesOf({ repoId, root, afterEpisode: since })
    .filter((each) => each.root);
  const work = episodes.filter(({ kind }) => kind !== 'checkout');
  const latestFirst = work.flatMap((episode) => episode.changes).reverse();
  const names = [
    ...new Set(latestFirst.map((change) => change.qualified_name || change.file_path)),
  ];
  const commits = work.filter(({ kind }) => kind === 'commit').length;
  const worked = `${counted(commits, 'commit')}, ${counted(names.length, 'symbol')} changed: ${some(names)}`;
  const parts = [
    ...movedByGit(episodes),
    ...(names.length > 0 ? [worked] : []),
    ...(!isCaughtUp && history.hasPending(checkout)
      ? ['the latest changes are still being read']
      : []),
  ];
  if (parts.length === 0) {
    return isCaughtUp ? ["No code has changed since this agent's last session here."] : [];
  }
  return [
    `Since this agent's last session (get_changes_since, since ${since}): ${parts.join('; ')}.`,
  ];
}

/** A switch, a pull or a reset is nobody's work, but the files are other ones now. */
function movedByGit(episodes: Episode[]): string[] {
  const moves = episodes.filter(({ kind }) => kind === 'checkout');
  const paths = new Set(moves.flatMap(({ changes }) => changes.map(({ file_path }) => file_path)));
  const branch = episodes.at(-1)?.branch;
  if (paths.size === 0) return [];
  return [
    `git rewrote ${counted(paths.size, 'file')}${branch ? `, and the branch is ${branch}` : ''}`,
  ];
}

function pausedWork({ services }: Hook, { root }: Checkout): string[] {
  const here = services.pausedWork.list().states.filter(({ project_dir }) => project_dir === root);
  return here
    .slice(0, 2)
    .map(
      ({ skill, next_step }) =>
        `Paused work (resume_work): ${skill}, next step ${JSON.stringify(next_step)}`,
    );
}

function fleetState({ services: { fleet, conflicts }, session }: Hook, { repoId }: Checkout) {
  const atWork = fleet.roster
    .all(repoId)
    .filter(({ agent_id, status }) => agent_id !== session.agentId && status !== 'idle');
  const counts: [number, string][] = [
    [atWork.length, 'other agent'],
    [conflicts.liveIntents(repoId).length, 'live intent'],
    [conflicts.pendingEscalations(repoId).length, 'open conflict'],
    [fleet.locksIn(repoId).length, 'lock'],
    [fleet.tasks.table.all(repoId, { status: 'open' }).length, 'open task'],
  ];
  const present = counts.filter(([count]) => count > 0).map((each) => counted(...each));
  const who = atWork.length > 0 ? ` At work: ${some(atWork.map(({ agent_id }) => agent_id))}.` : '';
  return present.length > 0 ? [`Fleet (fleet_status): ${present.join(', ')}.${who}`] : [];
}

async function teamIndex({ services }: Hook, checkout: Checkout): Promise<string[]> {
  const snapshot = await services.team.caughtUp(checkout);
  return (snapshot?.index ?? []).map(({ target, hook }) => `Team memory ${target}: ${hook}`);
}

function some(names: string[]): string {
  return [...names.slice(0, NAMED), ...(names.length > NAMED ? ['…'] : [])].join(', ');
}
