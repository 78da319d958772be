import { readdirSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { groupBy } from '../../../main/platform/collections';
import { announce, type Table } from '../report';
import { functionsOf, issuesOf, laterFixesOf, type Fix } from './fixes';
import { withIndexed, type Indexed } from './indexed';
import { hookPlaces, mean, withSearchers } from './searchers';

const SEARCHERS = ['Plain BM25', 'find_code'];

/**
 * `checkouts` holds a folder for each project of SWE-bench Lite, and in that one for each release.
 * The published figures use Django 2.2, 3.1 and 4.0, SymPy 1.1.1, 1.4 and 1.7, scikit-learn 0.20.2
 * and 1.2.0, and Matplotlib 3.5.0 and 3.6.0, without git history. Their tests and SymPy 1.7's `rubi`
 * rules had no vectors.
 */
export async function issueQuality({
  issues,
  checkouts,
}: Record<string, string>): Promise<Table[]> {
  if (!issues || !checkouts) {
    console.error('  Skipping search/issues, which needs --issues and --checkouts.');
    return [];
  }
  const projects = readdirSync(checkouts).map((name) => [
    name,
    issuesOf(issues, name, resolve(checkouts, name)),
  ]);
  return [await tableOf(Object.fromEntries(projects), withIndexed)];
}

/** Each of `paths` is a clone, checked out at an earlier commit than `origin/HEAD`. */
export async function fixQuality({ paths }: { paths?: string[] }): Promise<Table[]> {
  if (!paths) {
    console.error('  Skipping search/fixes, which needs --paths.');
    return [];
  }
  const projects = paths.map((path) => [basename(resolve(path)), laterFixesOf(resolve(path))]);
  return [await tableOf(Object.fromEntries(projects), withIndexed)];
}

export async function tableOf(projects: Record<string, Fix[]>, open: typeof withIndexed) {
  const outcomes = new Map<string, Outcome[]>();
  for (const [name, fixes] of Object.entries(projects)) {
    outcomes.set(name, []);
    for (const [folder, some] of groupBy(fixes, (fix) => fix.folder)) {
      announce(`Searching ${folder}`);
      outcomes.get(name).push(...(await open(folder, (indexed) => outcomesOf(indexed, some))));
    }
  }
  outcomes.set('All', [...outcomes.values()].flat());
  const rows = Array.from(outcomes, ([name, all]) => {
    const judged = all.filter(({ functions }) => functions.length > 0);
    const spoken = all.filter(({ hook }) => hook !== undefined);
    const share = (hits: boolean[]) => `${(100 * mean(hits.map(Number))).toFixed(0)}%`;
    return [
      name,
      `${all.length}, ${judged.length}`,
      ...SEARCHERS.map((_, at) =>
        [all.map(({ file }) => file[at]), judged.map(({ functions }) => functions[at])]
          .map(share)
          .join(', '),
      ),
      share(all.map(({ context }) => context)),
      `${share(all.map(({ hook }) => hook !== undefined))}, ${share(spoken.map(({ hook }) => hook))}`,
    ];
  });
  return {
    title: 'A changed file in the first five results, and all changed functions in the first ten',
    rows: [
      [
        'Project',
        'Fixes, with functions',
        ...SEARCHERS,
        'get_context',
        'The hook speaks, is right',
      ],
      ...rows,
    ],
  };
}

interface Outcome {
  /** These two are by searcher. The second is empty where the changed functions are not known. */
  file: boolean[];
  functions: boolean[];
  context: boolean;
  hook?: boolean;
}

async function outcomesOf(indexed: Indexed, fixes: Fix[]) {
  await indexed.index(true, true);
  const symbols = indexed.symbols();
  return withSearchers(indexed, async (searchers) => {
    const outcomes: Outcome[] = [];
    for (const fix of fixes) {
      const hasFile = (ids: string[]) => ids.some((id) => fix.files.includes(id.split(':', 1)[0]));
      const changed = functionsOf(fix, symbols);
      const lists = await Promise.all(SEARCHERS.map((name) => searchers[name](fix.text)));
      const context = await indexed.invoke('get_context', { prompt: fix.text });
      const sure = await hookPlaces(indexed, fix.text);
      outcomes.push({
        file: lists.map((ids) => hasFile(ids.slice(0, 5))),
        functions:
          changed.length > 0 ? lists.map((ids) => changed.every((id) => ids.includes(id))) : [],
        context: hasFile(context.symbols.map(({ id }) => id)),
        hook: sure.length > 0 ? hasFile(sure) : undefined,
      });
    }
    return outcomes;
  });
}
