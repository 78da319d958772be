import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { packageRoot } from '../../../native/package-root';
import { groupBy } from '../../../main/platform/collections';
import { cached, filesIn, run } from '../downloads';

/** Python gives the line on which a function starts, and its name. Go gives a line inside it. */
export type Ran = [path: string, line: number, name?: string];

/** What each test file ran, recorded once for each commit. Failing tests count as far as they got. */
export function coverageOf(root: string, command: string): [test: string, ran: Ran[]][] {
  const commit = execFileSync('git', ['rev-parse', '--short', 'HEAD'], { cwd: root });
  const folder = cached(`coverage-${basename(root)}-${String(commit).trim()}`, (out, scratch) => {
    if (existsSync(join(root, 'go.mod'))) recordGo(root, out, scratch);
    else recordPython(root, out, command);
    if (filesIn(out).length === 0) throw new Error(`No test ran in ${root}.`);
  });
  return filesIn(folder).flatMap((name) =>
    Object.entries<Ran[]>(JSON.parse(readFileSync(join(folder, name), 'utf8'))),
  );
}

function recordPython(root: string, out: string, command: string) {
  const PYTHONPATH = join(packageRoot, 'test/bench/test-selection/recorder');
  const env = { ...process.env, PYTHONPATH, PYTHONDONTWRITEBYTECODE: '1', CAIRN_COVERAGE: out };
  spawnSync(command, { cwd: root, env, shell: true, stdio: ['ignore', 2, 2] });
}

function recordGo(root: string, out: string, scratch: string) {
  const [, module] = /^module (\S+)/m.exec(readFileSync(join(root, 'go.mod'), 'utf8'));
  const [binary, profile] = [join(scratch, 'tests'), join(scratch, 'profile')];
  const ran = {};
  for (const [folder, paths] of groupBy(filesIn(root, '_test.go'), (path) => dirname(path))) {
    run(root, 'go', 'test', '-c', '-vet=off', '-coverpkg=./...', '-o', binary, `./${folder}`);
    for (const path of paths) {
      const names = readFileSync(join(root, path), 'utf8').match(/(?<=^func )(Test|Fuzz)\w*/gm);
      if (!names) continue;
      const options = [`-test.run=^(${names.join('|')})$`, `-test.coverprofile=${profile}`];
      writeFileSync(profile, '');
      spawnSync(binary, options, { cwd: join(root, folder), stdio: 'ignore' });
      const blocks = readFileSync(profile, 'utf8').matchAll(/^(.+):(\d+)\.\S+ \d+ [1-9]/gm);
      ran[path] = Array.from(blocks, ([, file, line]) => [file.slice(module.length + 1), +line]);
    }
  }
  writeFileSync(join(out, 'go.json'), JSON.stringify(ran));
}
