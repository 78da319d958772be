import { describe, expect, test } from 'vitest';
import { MAX_OVERLOADS } from '../../../main/code/resolution/value';
import { callsIn, resolveProject } from '../../support/resolve';
import { CROWDS, HEADERS } from './crowds';

const upTo = (count: number) => Array.from({ length: count }, (_, index) => index);

describe('many overloads of one name', () => {
  const OVERLOADED = {
    java: (types, last) =>
      `class Pen { ${types.map((type) => `class ${type} {} void draw(${type} a) {}`).join('\n')}
       void use(${last} a) { this.draw(a); } }`,
    cs: (types, last) =>
      `class Pen { ${types.map((type) => `class ${type} {} void draw(${type} a) {}`).join('\n')}
       void use(${last} a) { draw(a); } }`,
    kt: (types, last) =>
      `${types.map((type) => `class ${type}\nfun draw(a: ${type}) {}`).join('\n')}
       fun use(a: ${last}) { draw(a) }`,
    cpp: (types, last) =>
      `${types.map((type) => `struct ${type} {}; void draw(${type} a) {}`).join('\n')}
       void use(${last} a) { draw(a); }`,
  };

  async function targetsAmong(count: number, ending: string) {
    const types = upTo(count).map((index) => `T${index}`);
    const calls = await callsIn({ [`pen.${ending}`]: OVERLOADED[ending](types, types.at(-1)) });
    return calls.map((call) => call.replace(/^\S+ /, ''));
  }

  test.each(Object.keys(OVERLOADED))('in .%s, are all compared', async (ending) => {
    expect(await targetsAmong(60, ending)).toEqual([expect.stringMatching(/^-> .*draw\(T59\)$/)]);
  });

  test.each(Object.keys(OVERLOADED))('in .%s, give no guess if too many', async (ending) => {
    expect(await targetsAmong(MAX_OVERLOADS + 2, ending)).toEqual(['-> ?draw']);
  });
});

test.each(Object.keys(CROWDS))(
  'in .%s, each of very many programs with the same names keeps to its own',
  async (ending) => {
    const source = `${HEADERS[ending] ?? ''}${CROWDS[ending]('Job')}\n`;
    const paths = upTo(MAX_OVERLOADS + 2).map((index) => `app${index}/job.${ending}`);
    const { edges } = await resolveProject(Object.fromEntries(paths.map((path) => [path, source])));
    const calls = edges.filter(({ kind, to }) => kind === 'calls' && to.includes('step'));
    expect(calls).toHaveLength(paths.length);
    expect(calls.filter(({ from, to }) => from.split(':')[0] !== to.split(':')[0])).toEqual([]);
  },
);
