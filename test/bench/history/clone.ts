import { execFile } from 'node:child_process';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import type { Engine } from '../../../main/engine/engine';
import { withEngine } from '../brain/engine';
import type { Table } from '../report';

export interface Clone {
  engine: Engine;
  root: string;
  git(...args: string[]): Promise<string>;
}

const IDENTITY = ['user.name=Bench', 'user.email=bench@example.invalid', 'commit.gpgSign=false'];

/** Gives `measure` an engine and a scratch clone of the repository, which is not indexed yet. */
export async function withClone(
  repository: string | undefined,
  measure: (clone: Clone) => Promise<Table[]>,
) {
  if (!repository) {
    console.error('  Skipping a part of history, which needs --repository.');
    return [];
  }
  return withEngine(false, async (engine) => {
    const root = join(engine.platform.home.root, 'project');
    const run = async (...args: string[]) => {
      const line = [...IDENTITY.flatMap((setting) => ['-c', setting]), ...args];
      return (await promisify(execFile)('git', line, { maxBuffer: 2 ** 28 })).stdout.trim();
    };
    await run('clone', '--quiet', resolve(repository), root);
    return measure({ engine, root, git: (...args) => run('-C', root, ...args) });
  });
}

/** Functions of some length outside the tests, spread evenly over the repository. */
export async function someFunctions({ engine }: Clone, count: number) {
  const { symbols } = await engine.invoke('export_graph', {});
  const all = symbols.filter(
    ({ kind, file_path, start_line, end_line }) =>
      /function|method/.test(kind) && end_line - start_line >= 8 && !/test|example/.test(file_path),
  );
  return Array.from({ length: count }, (_, index) => all[Math.floor((index * all.length) / count)]);
}
