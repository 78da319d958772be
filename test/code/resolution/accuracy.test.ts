import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { isField, symbolId } from '../../../main/code/model';
import { packageRoot } from '../../../native/package-root';
import { askTypeScript } from '../../bench/accuracy/oracles/typescript';
import { score } from '../../bench/accuracy/score';
import { filesIn } from '../../bench/downloads';
import { resolveProject } from '../../support/resolve';

test.skipIf(process.platform === 'win32')(
  "calls in Cairn's own extraction agree with the TypeScript compiler",
  async () => {
    const root = join(packageRoot, 'main/code/extraction');
    const files = filesIn(root, '.ts').map((path) => [
      path,
      readFileSync(join(root, path), 'utf8'),
    ]);
    const { facts, edges } = await resolveProject(Object.fromEntries(files));
    const spans = new Map();
    for (const [file, { symbols }] of facts) {
      for (const { key, name, startLine, endLine } of symbols
        .slice(1)
        .filter((each) => !isField(each))) {
        spans.set(symbolId(file, key), { name, file, start: startLine, end: endLine });
      }
    }
    const calls = edges
      .filter(({ kind, confirmed, to }) => kind === 'calls' && confirmed && spans.has(to))
      .map(({ from, to, line }) => ({ file: from.split(':')[0], line, target: spans.get(to) }));

    const { owed, judged, missed, wrong } = score(
      { symbols: [...spans.values()], calls },
      askTypeScript(root),
    );
    expect(owed).toBeGreaterThan(200);
    expect(1 - wrong.length / judged).toBeGreaterThanOrEqual(0.995);
    expect(1 - missed.length / owed).toBeGreaterThanOrEqual(0.97);
  },
);
