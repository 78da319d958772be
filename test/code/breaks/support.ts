import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { testEngine } from '../../support/engine';
import { commitAll, git, scratchProject, writeFiles } from '../../support/scratch';

/** A committed project, and the means to change it and see what that breaks. */
export async function committed(files: Parameters<typeof scratchProject>[0]) {
  const root = scratchProject(files);
  commitAll(root);
  const engine = await testEngine();
  await engine.call('index_directory', { path: root, wait: true });
  const edit = (path: string, from: string | RegExp, to: string) => {
    const text = readFileSync(join(root, path), 'utf8');
    if (text.replace(from, to) === text) throw new Error(`${path} does not hold ${from}`);
    writeFiles(root, { [path]: text.replace(from, to) });
  };
  const broken = async (input = {}) =>
    (await engine.call('get_diff_impact', input)).broken.map(briefly);
  /** What one change breaks. The project is as committed again afterwards. */
  const after = async (change: () => void) => {
    change();
    const found = await broken();
    git(root, 'reset', '--quiet', '--hard');
    git(root, 'clean', '--quiet', '-fd');
    return found;
  };
  return {
    ...engine,
    root,
    edit,
    broken,
    after,
    afterEdit: (...args: Parameters<typeof edit>) => after(() => edit(...args)),
    remove: (path: string) => rmSync(join(root, path), { recursive: true }),
  };
}

export function briefly({ file_path, line, cause, certainty, now }) {
  const mark = certainty === 'possible' ? '?' : '';
  return `${file_path}:${line} ${cause}${mark}${now === null ? '' : ` ${now}`}`;
}
