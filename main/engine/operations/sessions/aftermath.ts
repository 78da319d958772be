/** What a session's saves mean for the code as it is now. */
import {
  brokenBy,
  changesIn,
  languageOf,
  runQuery,
  symbolId,
  testCommandFor,
  testsFor,
  type BrokenUses,
  type Query,
  type Revision,
} from '../../../code';
import { planUndo, type UndoPlan, type Write } from '../../../history';
import { groupBy } from '../../../platform/collections';
import { nothingIfRefused } from '../../../platform/errors';
import type { Caller } from '../../../platform/registry/operation';
import { decodeText } from '../../../platform/text';
import type { CommandRecord, SessionRecord } from '../../../sessions';
import type { ReviewServices } from './subject';

export interface Aftermath extends BrokenUses {
  tests: {
    /** `is_current` where no code was saved after it. */
    ran: (CommandRecord & { turn: number; is_current: boolean })[];
    /** Test files of the changed code that no current run can have included. */
    not_run: string[];
    /** Runs those. */
    command?: string;
  };
}

/** Past this a command has rewritten the project, and parsing it twice would take too long. */
const MOST_FILES = 200;

export async function aftermathOf(
  services: ReviewServices,
  caller: Caller,
  session: SessionRecord,
  writes: readonly Write[],
): Promise<Aftermath> {
  const code = writes.filter(({ path }) => languageOf(path));
  const savedAt = code.at(-1)?.time ?? 0;
  const ran = services.sessionLog
    .turns(session.session_id)
    .flatMap(({ turn, commands }) =>
      commands
        .filter(({ is_test }) => is_test)
        .map((run) => ({ ...run, turn, is_current: Date.parse(run.at) >= savedAt })),
    );
  const current = ran.filter(({ is_current }) => is_current);
  const found: Aftermath = { broken: [], unchecked: [], tests: { ran, not_run: [] } };

  for (const [root, own] of groupBy(code, (write) => write.root)) {
    const paths = [...new Set(own.map(({ path }) => path))];
    const look = () =>
      runQuery({ repo_id: root }, services, caller, async (query) =>
        effectsOf(query, services, await planUndo(services, own)),
      );
    const effects = paths.length > MOST_FILES ? undefined : await look().catch(nothingIfRefused);
    const missed = (effects?.tests ?? []).filter(
      (path) => !current.some(({ command }) => mayRun(command, path)),
    );
    found.broken.push(...(effects?.broken ?? []));
    found.unchecked.push(...(effects?.unchecked ?? paths));
    found.tests.not_run.push(...missed);
    if (root === session.root) found.tests.command = testCommandFor(root, missed);
  }
  return found;
}

/** Compares the code with what it would be without the saves, so others' work is on both sides. */
async function effectsOf(query: Query, { analyses }: ReviewServices, plan: UndoPlan) {
  const revisions = plan.edits.map(({ path, present, bytes }): Revision => ({
    path,
    change: present ? (bytes ? 'modified' : 'added') : 'deleted',
    before: bytes && decodeText(bytes),
    after: present && decodeText(present),
  }));
  const ids: string[] = [];
  for (const revision of revisions) {
    const { changed } = await changesIn(query, revision);
    ids.push(...changed.map((key) => symbolId(revision.path, key)));
  }
  const { broken, unchecked } = await brokenBy(query, analyses, revisions);
  ids.push(...broken.map(({ symbol_id }) => symbol_id));
  const { test_reasons } = await query.work((graph) =>
    testsFor(
      query,
      graph,
      ids.flatMap((id) => graph.withId(id) ?? []),
    ),
  );
  const entangled = [...plan.conflicts, ...plan.notUndone].map(({ file_path }) => file_path);
  return {
    broken,
    unchecked: [...new Set([...unchecked, ...entangled])],
    tests: test_reasons.map(({ file_path }) => file_path),
  };
}

/** A run that names no test file or folder may have run any. */
function mayRun(command: string, path: string): boolean {
  const places = command
    .split(/[\s'"=]+/)
    .map((word) => word.replace(/^\.\/|::.*|:\d+$|\/?\.\.\.$|\/?[^/]*\*.*|\/$/g, ''))
    .filter((word) => /(?:test|spec)/i.test(word) && /\/|\.\w{1,5}$/.test(word))
    .filter(
      (word) => !/bin\/|config|\.(?:sh|json|toml|ini|xml|ya?ml|\w*proj)$|run_?tests/i.test(word),
    );
  const isIn = (place: string): boolean =>
    path.includes(place) || path.includes(place.replaceAll('.', '/')) || place.endsWith(path);
  return places.length === 0 || places.some(isIn);
}
