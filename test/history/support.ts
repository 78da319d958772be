import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { testEngine } from '../support/engine';
import { commitAll, git, scratchProject } from '../support/scratch';

/** Git has had them since 2.45. */
export const hasReftable = String(spawnSync('git', ['init', '-h']).stdout).includes('ref-format');

/** `fold`, in its version `number`, above a function that never changes. */
export const fold = (number: number | string) =>
  `def fold(items):\n    return sum(items) + ${number}\n\n\ndef other():\n    return 0\n`;

/** An engine that follows a project, with ways to work in it as a person would. */
export async function following(root: string, options = {}) {
  const engine = await testEngine(options);
  await engine.call('index_directory', { path: root, wait: true, embed: false });
  const caughtUp = () => engine.history.caughtUp({ root });
  await caughtUp();
  const replay = async (input = {}) =>
    (await engine.call('get_episode_replay', { symbol: 'fold', ...input })).episodes;
  return {
    ...engine,
    root,
    caughtUp,
    replay,
    hints: async (input = {}) => (await replay(input)).map(({ narrative_hint }) => narrative_hint),
    deadEnds: async (symbol = 'fold') =>
      (await engine.call('get_symbol_context', { symbol })).dead_ends,
    async save(text: string, path = 'a.py') {
      writeFileSync(join(root, path), text);
      await caughtUp();
    },
    async git(...args: string[]) {
      git(root, ...args);
      await caughtUp();
    },
    async commit(message?: string) {
      commitAll(root, message);
      await caughtUp();
    },
    /** Each episode since `cursor`, as its kind and what it did. */
    told: (cursor = 0) =>
      engine.history.changesOf({ repoId: 'project', afterEpisode: cursor }).map(
        ({ kind, changes }) =>
          `${kind}: ${changes
            .map((each) => `${each.change} ${each.symbol_id}`)
            .sort()
            .join(', ')}`,
      ),
  };
}

export function committedProject(
  files: Parameters<typeof scratchProject>[0] = { 'a.py': fold(0) },
) {
  const root = scratchProject(files);
  commitAll(root, 'Start');
  return root;
}
