import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { CairnError } from '../../main/platform/errors';
import { errorText } from '../../main/platform/error-text';
import { packageRoot } from '../../native/package-root';
import { Failure } from '../../renderer/engine/failure';
import { testEngine } from '../support/engine';

test('an agent and the window each get their own advice', async () => {
  const { call } = await testEngine();
  const error = await call('find_symbol', { name: 'save' }).catch((thrown) => thrown);
  const body = CairnError.fromBody(error.toBody()).toBody();
  expect(errorText(body)).toContain('index_directory');
  expect(errorText(body)).not.toContain('Home');
  expect(new Failure(body).fix).toBe('Add its folder on Home.');

  const invalid = await call('find_symbol', {}).catch((thrown) => thrown);
  expect(new Failure(invalid.toBody()).fix).toBe('');
});

test('a fix that names a tool is marked { agent }, so that the window does not show it', async () => {
  const tools = (await testEngine()).registry.operations.map(({ name }) => name);
  const namesTool = (text: string) =>
    text.match(/[a-z]+_[a-z_]+/g)?.some((word) => tools.includes(word));
  const main = join(packageRoot, 'main');
  const fixes = readdirSync(main, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.ts') && !/^(cli|server)\b/.test(name))
    .flatMap((name) => fixesIn(readFileSync(join(main, name), 'utf8')));
  expect(fixes.some(namesTool)).toBe(true);
  expect(fixes.filter((fix) => namesTool(fix) && !/\bagent:/.test(fix))).toEqual([]);
});

/** The source of each third argument of `new CairnError`, and of each variable called `fix`. */
function fixesIn(source: string): string[] {
  if (!source.includes('new CairnError')) return [];
  const fixes = [];
  const visit = (node) => {
    if (ts.isNewExpression(node) && node.expression.getText() === 'CairnError') {
      fixes.push(node.arguments[2].getText());
    } else if (ts.isVariableDeclaration(node) && node.name.getText() === 'fix') {
      fixes.push(node.initializer.getText());
    }
    ts.forEachChild(node, visit);
  };
  visit(ts.createSourceFile('source.ts', source, ts.ScriptTarget.Latest, true));
  return fixes;
}
