import { expect, test } from 'vitest';
import { callsIn, edgesIn, factsOf } from '../../support/resolve';

test('lists functions in both spellings, with their comments', async () => {
  const { symbols } = await factsOf(
    'a.sh',
    '#!/bin/sh\n\n# Logs.\nlog() { :; }\nfunction git::push {\n  :\n}',
  );
  expect(symbols.slice(1)).toMatchObject([
    { key: 'log', kind: 'function', doc: 'Logs.', signature: 'log()' },
    { key: 'git::push', startLine: 5, endLine: 7 },
  ]);
});

test.each([
  'source "$(dirname "$0")/../lib/log.sh"',
  '. `dirname $0`/../lib/log.sh',
  'source "${BASH_SOURCE%/*}/../lib/log.sh"',
  'source "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/../lib/log.sh"',
  'HERE="$(cd -- "$(dirname -- "${BASH_SOURCE[0]}")" &>/dev/null && pwd)"\nROOT=$(dirname "$HERE")\n. "${ROOT}/lib/log.sh"',
  'source "$(git rev-parse --show-toplevel)/lib/log.sh"',
  'source ./lib/log.sh',
])('follows %s', async (line) => {
  const project = {
    'bin/run.sh': `${line}\nlog hello`,
    'lib/log.sh': 'log() { echo "$1"; }',
    'other/log.sh': 'log() { :; }',
  };
  expect(await callsIn(project)).toEqual(['bin/run.sh -> lib/log.sh:log']);
  expect(await edgesIn(project, 'imports')).toEqual(['bin/run.sh -> lib/log.sh']);
});

test('sees what a sourced script sources, and only guesses at the rest', async () => {
  const calls = await callsIn({
    'a.sh': '. ./b.sh\nmain() { x=$(deep | own); stranger; }\nown() { :; }',
    'b.sh': '. ./a.sh\n. ./c.sh\nown() { :; }',
    'c.sh': 'deep() { :; }',
    'd.sh': 'stranger() { :; }',
  });
  expect(calls).toEqual([
    'a.sh:main -> ?stranger',
    'a.sh:main -> a.sh:own',
    'a.sh:main -> c.sh:deep',
  ]);
});

test('a trap uses its handler', async () => {
  const project = { 'a.sh': "tidy() { :; }\ntrap 'tidy now' EXIT" };
  expect(await edgesIn(project, 'references')).toEqual(['a.sh -> a.sh:tidy']);
});
