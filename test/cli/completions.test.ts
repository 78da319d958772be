import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { CLI } from './support';

/** What bash offers for the last word of `line`. */
function offered(line: string) {
  const script = `
    cairn() { "$NODE" "$CLI" "$@"; }
    source <(cairn completions bash)
    COMP_WORDS=(cairn "$@"); COMP_CWORD=$#
    _cairn cairn "\${COMP_WORDS[COMP_CWORD]}"
    echo "\${COMPREPLY[*]}"`;
  const env = { ...process.env, NODE: process.execPath, CLI };
  return execFileSync('bash', ['-c', script, 'bash', ...line.split(' ')], {
    env,
    encoding: 'utf8',
  });
}

test.skipIf(process.platform === 'win32').each([
  ['sto', 'stop'],
  ['serve --p', '--port'],
  ['mcp --tools c', 'core'],
  ['call get_value', 'get_value_report'],
  ['index ', ''],
])('in bash, "cairn %s" completes to "%s"', (line, expected) => {
  expect(offered(line).trim()).toBe(expected);
});
