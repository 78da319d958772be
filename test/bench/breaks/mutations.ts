import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Tally } from '../../../main/platform/collections';
import { fnv } from '../../../main/platform/hash';
import { withEngine } from '../brain/engine';
import { run } from '../downloads';
import { announce, type Table } from '../report';
import { errorsIn } from './compilers';
import { KINDS, mutate, NEW_HOME, remove, suits } from './mutating';
import type { Project } from './projects';

const MUTATIONS = 200;
/** Faults of the mutated definition itself, and what follows in TypeScript from a type that is lost. */
const NO_USE =
  /annotation type|is obscured by|implicitly has an 'any' type|is possibly 'undefined'/;

const placeOf = ({ file_path, line }) => `${file_path}:${line}`;
const overlap = (a, b) =>
  a.file_path === b.file_path && a.start_line <= b.end_line && b.start_line <= a.end_line;

/**
 * Mutates definitions, and compares the broken lines with the compiler's new errors. Then it splits
 * each batch: one worktree has the mutations without the functions that they break, the other adds
 * those, and so their merge is the tree that the compiler has judged.
 */
export function brokenUses(
  { corpus, batch, seed = '' }: Project,
  showsMisses: boolean,
): Promise<Table[]> {
  return withEngine(false, async (engine) => {
    const [root, other] = ['project', 'other'].map((name) => join(engine.platform.home.root, name));
    const git = (folder, ...args) =>
      run(
        folder,
        'git',
        '-c',
        'user.name=Bench',
        '-c',
        'user.email=bench@example.invalid',
        ...args,
      );
    const commit = () => (
      git(root, 'add', '--all'),
      git(root, 'commit', '--allow-empty', '--message', 'Step')
    );
    const index = (path) => engine.invoke('index_directory', { path, wait: true, history: false });
    const check = async () =>
      (await index(root), await engine.invoke('check_changes', { repo_id: root })).broken;
    const restore = () => (git(root, 'reset', '--hard', 'start'), git(root, 'clean', '-fd'));
    await engine.invoke('update_settings', { settings: { query_timeout_ms: 600_000 } });
    cpSync(corpus.folder(), root, { recursive: true });
    const known = errorsIn(root, corpus);
    git(root, 'init', '--initial-branch=mutations');
    // Without a commit all of it is new code, and none of it is wrong.
    const asNew = await check();
    if (showsMisses) for (const use of asNew) announce(`As new code: ${JSON.stringify(use)}`);
    commit();
    git(root, 'tag', 'start');
    git(root, 'worktree', 'add', '-b', 'uses', other);

    const graph = await engine.invoke('export_graph', { repo_id: root });
    const overridden = new Set(
      graph.edges.filter(({ kind }) => kind === 'overrides').map(({ to }) => to),
    );
    const symbols = graph.symbols.filter(({ file_path }) => file_path.endsWith(corpus.extension));
    const waiting = symbols
      .filter(({ name }) => /^(?!__|constructor$|main$|init$)\w+$/.test(name))
      .sort((a, b) => fnv(seed + a.id) - fnv(seed + b.id));
    const [alone, split] = [new Tally<string>(), new Tally<string>()];

    for (let round = 0; alone.of('mutations') < MUTATIONS; round++) {
      const made = [];
      const apply = ({ mutation, ...symbol }, serial) => mutate(root, symbol, mutation, serial);
      for (let turn = round; made.length < batch && turn < round + 10 * batch; turn++) {
        const mutation = KINDS[turn % KINDS.length];
        const symbol = waiting.find(
          (each) =>
            !each.mutations?.includes(mutation) &&
            (each.mutations?.length ?? 0) <= round / 4 &&
            suits(mutation, each, overridden.has(each.id)) &&
            !made.some((done) => done.name === each.name || overlap(done, each)) &&
            apply({ ...each, mutation }, made.length),
        );
        if (!symbol) continue;
        symbol.mutations = [...(symbol.mutations ?? []), mutation];
        made.push({ ...symbol, mutation });
        waiting.push(...waiting.splice(waiting.indexOf(symbol), 1));
      }
      const errors = new Map(
        [...errorsIn(root, corpus)].filter(([place]) => !known.has(place) && !NEW_HOME.test(place)),
      );
      const report = (title) => (kind, place, note) => {
        const [path, line] = place.split(':');
        const text = readFileSync(join(corpus.folder(), path), 'utf8').split('\n')[line - 1];
        if (showsMisses)
          announce(
            `${title}${kind}: ${place} ${note.slice(0, 170)} | ${text.trim().slice(0, 110)}`,
          );
      };
      if (showsMisses)
        announce(made.map((each) => `${each.mutation} ${each.qualified_name}`).join(', '));
      const here = await check();
      score(alone, made, here, errors, errors, report(''));

      const holderOf = (place) => {
        const [file_path, line] = place.split(':');
        const at = { file_path, start_line: Number(line), end_line: Number(line) };
        const holders = symbols.filter((each) => overlap(each, at));
        const holder =
          holders.find(({ kind }) => /^(function|method)$/.test(kind)) ??
          holders.findLast(({ kind }) => kind === 'class');
        return holder && !made.some((each) => overlap(each, holder)) ? holder : undefined;
      };
      const holders = [...new Set([...errors.keys()].flatMap((place) => holderOf(place) ?? []))];
      restore();
      for (const holder of holders.sort((a, b) => b.start_line - a.start_line))
        remove(root, holder);
      commit();
      git(other, 'reset', '--hard', 'mutations');
      git(other, 'checkout', 'start', '--', '.');
      made.forEach(apply);
      await Promise.all([index(root), index(other)]);
      // The forecast that hooks give, for a session on each side in turn.
      const caller = { transport: 'http', cwd: round % 2 === 0 ? root : other } as const;
      await engine.registry.call(
        'run_hook',
        { event: 'start', agent: 'claude', session_id: 'bench' },
        caller,
      );
      const [pair] = (await engine.invoke('get_merge_forecasts', {})).results;
      const added = new Map([...errors].filter(([place]) => holderOf(place)));
      const isNew = (kind, place) =>
        kind === 'Wrong' ||
        here.some((use) => placeOf(use) === place && use.certainty === 'confirmed');
      score(
        split,
        made,
        pair?.theirs.broken ?? [],
        added,
        errors,
        (kind, place, note) => isNew(kind, place) && report('Split, ')(kind, place, note),
        here,
      );
      restore();
    }
    const row = (title, count) => [
      title,
      `${count.of('mutations')}`,
      ...[
        ['right', 'confirmed'],
        ['found', 'errors'],
        ['listed', 'errors'],
        ['silent', 'harmless'],
      ].map(([part, whole]) => `${count.of(part)} of ${count.of(whole)}`),
    ];
    const headings = [
      'Where',
      'Mutations',
      'Confirmed, right',
      'Errors confirmed',
      'Errors listed',
      'Optional parameters, silent',
    ];
    const title = `Broken lines in ${corpus.name}, against the compiler's new errors. As new code, it has ${asNew.length} alarms.`;
    return [{ title, rows: [headings, row('One checkout', alone), row('Two worktrees', split)] }];
  });
}

/** `wanted` are the errors that should be found. `whole` is what the merged tree's own check gives. */
function score(count: Tally<string>, made, found, wanted, errors, report, whole = found) {
  const broken = found.filter(({ file_path }) => !NEW_HOME.test(file_path));
  const confirmed = new Map(
    broken.filter(({ certainty }) => certainty === 'confirmed').map((use) => [placeOf(use), use]),
  );
  const listed = new Set(broken.map(placeOf));
  // A compiler reports a failed import once, and not again at each use of it.
  const failed = new Set(
    whole
      .filter(
        (use) =>
          errors.has(placeOf(use)) &&
          (use.symbol_id === use.file_path || /import/.test(errors.get(placeOf(use)))),
      )
      .map((use) => use.file_path + use.target),
  );
  const isRight = (use) => errors.has(placeOf(use)) || failed.has(use.file_path + use.target);
  count.add('mutations', made.length);
  for (const [place, use] of confirmed) {
    count.add('confirmed');
    if (isRight(use)) count.add('right');
    else report('Wrong', place, use.message);
  }
  for (const [place, message] of wanted) {
    if (NO_USE.test(message)) continue;
    count.add('errors');
    if (listed.has(place)) count.add('listed');
    if (confirmed.has(place)) count.add('found');
    else report(listed.has(place) ? 'Possible' : 'Missed', place, message);
  }
  for (const { id } of made.filter(({ mutation }) => mutation === 'optional')) {
    // It is not harmless where an override or an interface must have it too.
    if (whole.some((use) => use.target === id && errors.has(placeOf(use)))) continue;
    const alarm = broken.find((use) => use.target === id);
    count.add('harmless');
    if (alarm) report('Alarm', placeOf(alarm), alarm.message);
    else count.add('silent');
  }
}
