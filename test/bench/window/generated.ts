import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cached, type Corpus } from '../downloads';

const PACKAGES = 100;
const FILES = 50;
const FUNCTIONS = 20;

/** 100,000 functions. Each calls within its file, its package, and a few other packages. */
export const generated: Corpus = {
  name: '100,000 generated functions',
  grammar: 'python',
  extension: '.py',
  folder: () =>
    cached('generated-100000', (folder) => {
      for (let pack = 0; pack < PACKAGES; pack++) {
        mkdirSync(join(folder, `package${pack}`));
        for (let file = 0; file < FILES; file++) {
          writeFileSync(join(folder, `package${pack}`, `module${file}.py`), moduleText(pack, file));
        }
      }
    }),
};

function moduleText(pack: number, file: number) {
  const near = `from package${pack} import module${(file * 7 + 1) % FILES} as near`;
  const base = `from package${pack} import module${file % 3} as base`;
  const far = `from package${(pack * 13 + (file % 4) + 1) % PACKAGES} import module${file} as far`;
  const functions = Array.from({ length: FUNCTIONS }, (_, at) => {
    const other = at === 0 ? 'far' : at % 2 === 0 ? 'near' : 'base';
    return `def step${at}(x):\n    return step${(at + 1) % FUNCTIONS}(x) + ${other}.step${at}(x)\n`;
  });
  return [near, base, far, '', ...functions].join('\n');
}
