import { hashSymbols } from '../../../main/code/parsing/hashing/hash-symbols';
import { symbolId } from '../../../main/code/model';
import type { TimelineEntry } from '../../../main/history/replay/timeline';
import { loadKernel } from '../../../native/kernel';
import { announce } from '../report';
import { someFunctions, withClone, type Clone } from './clone';

const FUNCTIONS = 20;
const UNEXPLAINED = 'Unexplained';

/** Compares timelines with `git log -L`, and looks into each commit that only one of them lists. */
export function timelines({ repository }: { repository?: string }) {
  return withClone(repository, async (clone) => {
    const { engine, root, git } = clone;
    announce('Reading every commit');
    await engine.invoke('update_settings', { settings: { history_commits: 1_000_000 } });
    const { job_id } = await engine.invoke('index_directory', { path: root, embed: false });
    await new Promise((resolve) =>
      engine.platform.events.on(
        'job_updated',
        (job) => job.job_id === job_id && job.finished_at && resolve(job),
      ),
    );

    const rows = [['Function', 'Both', 'Only git', 'Only Cairn']];
    const causes = new Map<string, number>([[UNEXPLAINED, 0]]);
    for (const { id, file_path, start_line, end_line } of await someFunctions(clone, FUNCTIONS)) {
      const log = await git(
        'log',
        '--no-patch',
        '--format=%H',
        `-L${start_line},${end_line}:${file_path}`,
      );
      const theirs = log.split('\n').filter(Boolean);
      const { results } = await engine.invoke('get_timeline', { symbol: id, limit: 10_000 });
      const onlyGit = theirs.filter((commit) => !results.some((entry) => entry.commit === commit));
      const onlyOurs = results.filter(({ commit }) => !theirs.includes(commit));
      rows.push([id, theirs.length - onlyGit.length, onlyGit.length, onlyOurs.length].map(String));

      const note = (commit: string, cause: string) => {
        causes.set(cause, (causes.get(cause) ?? 0) + 1);
        if (cause === UNEXPLAINED) console.error(`  ${UNEXPLAINED}: ${id} in ${commit}`);
      };
      for (const commit of onlyGit) note(commit, await whyOnlyGit(clone, commit, results));
      for (const entry of onlyOurs) note(entry.commit, await whyOnlyCairn(clone, entry));
    }
    const byCause = [...causes].sort((a, b) => b[1] - a[1]).map((cells) => cells.map(String));
    return [
      { title: `Commits in the timelines of ${FUNCTIONS} functions, and in git log -L`, rows },
      { title: 'The differences', rows: [['Cause', 'Commits'], ...byCause] },
    ];
  });
}

async function whyOnlyGit(clone: Clone, commit: string, timeline: TimelineEntry[]) {
  const [now, ...parents] = await hashesAround(clone, commit, timeline);
  if (now === undefined)
    return 'Only git: it follows the lines into code that was not this function';
  if (parents.length > 1 && parents.includes(now))
    return "Only git: a merge that took one parent's version";
  return parents[0] === now
    ? 'Only git: comments, layout or neighbouring lines changed'
    : UNEXPLAINED;
}

async function whyOnlyCairn(clone: Clone, entry: TimelineEntry) {
  if (entry.previous_id) return 'Only Cairn: it was renamed or moved';
  const [now, ...parents] = await hashesAround(clone, entry.commit, [entry]);
  return parents.includes(now)
    ? UNEXPLAINED
    : 'Only Cairn: it did change, outside the lines or the branch that git follows';
}

/** The function's hash in a commit and in each of its parents, read afresh from git. */
async function hashesAround({ git }: Clone, commit: string, timeline: TimelineEntry[]) {
  const kernel = await loadKernel();
  const hashIn = async (revision: string) => {
    for (const path of new Set(timeline.map(({ file_path }) => file_path))) {
      const text = await git('show', `${revision}:${path}`).catch(() => '');
      const symbols = await hashSymbols(path, `${text}\n`, kernel);
      const found = symbols.find(({ key }) =>
        timeline.some(({ symbol_id }) => symbol_id === symbolId(path, key)),
      );
      if (found) return found.astHash;
    }
    return undefined;
  };
  const revisions = (await git('rev-list', '--parents', '--max-count=1', commit)).split(' ');
  return Promise.all(revisions.map(hashIn));
}
