import { spawnSync } from 'node:child_process';
import { isDeepStrictEqual } from 'node:util';
import { expect, test } from 'vitest';
import { testEngine } from '../support/engine';
import { eventsOf } from '../support/indexed';
import { Desk } from './sequences/desk';
import { EDITOR, GIT, PRE_COMMIT, RUNNING_HOOKS } from './sequences/everyday';
import { hasReftable } from './support';

const SEED = Number(process.env.CAIRN_PROPERTY_SEED ?? 1);
const AT_A_TIME = 4;
const hasPreCommit = spawnSync('pre-commit', ['--version']).status === 0;

const EXPECTED = { falseDeadEnds: [], reached: [], found: ['+ rate = 77'] };

/** Plays each sequence in a clone of its own, and then backs out a real attempt there. */
async function expectOnlyRealDeadEnds(sequences, refFormat = 'files') {
  const engine = await testEngine();
  const reached = eventsOf(engine, 'dead_end_reached');
  const outcomes = {};

  async function play(name: string, index: number) {
    const desk = new Desk(SEED * 100_003 + index * 7919, refFormat);
    const { root } = desk;
    await desk.prepare();
    await engine.call('index_directory', { path: root, wait: true, embed: false });
    desk.recorded = () => engine.history.caughtUp({ root });
    const deadEnds = async () => {
      await desk.recorded();
      const contexts = ['total', 'count'].map((symbol) =>
        engine.call('get_symbol_context', { symbol: `${desk.file}:${symbol}`, repo_id: root }),
      );
      return (await Promise.all(contexts))
        .flatMap(({ dead_ends }) => dead_ends)
        .map(({ diff }) =>
          diff
            .match(/^\+.*/gm)
            ?.join()
            .replace(/ +(const )?/, ' ')
            .replace(';', ''),
        );
    };
    await desk.recorded();
    await sequences[name](desk);
    const falseDeadEnds = await deadEnds();

    await desk.run('git reset -q --hard');
    await desk.recorded();
    await desk.run(`sed -E 's/rate = [0-9]/rate = 77/' $F > ../next; cat ../next > $F`);
    await desk.recorded();
    await desk.run(index % 2 ? 'git restore $F' : 'git show HEAD:$F > ../next; cat ../next > $F');
    const found = (await deadEnds()).filter((each) => each?.includes('77'));
    outcomes[name] = {
      falseDeadEnds,
      found,
      reached: reached.filter((each) => each.root === root),
    };
  }

  const names = Object.keys(sequences);
  const pending = names.entries();
  const player = async () => {
    for (const [index, name] of pending) await play(name, index);
  };
  await Promise.all(Array.from({ length: AT_A_TIME }, player));
  const wrong = names.filter((name) => !isDeepStrictEqual(outcomes[name], EXPECTED));
  expect(
    wrong.map((name) => `${name}: ${JSON.stringify(outcomes[name])}`),
    `seed ${SEED}`,
  ).toEqual([]);
}

const SLOW = { timeout: 240_000 };

test('everyday git makes no dead end', SLOW, () => expectOnlyRealDeadEnds(GIT));

test('nor does everyday editing', SLOW, () => expectOnlyRealDeadEnds(EDITOR));

test.runIf(process.platform === 'linux')('nor what a git hook writes', SLOW, () =>
  expectOnlyRealDeadEnds(RUNNING_HOOKS),
);

test.runIf(hasPreCommit)('nor the pre-commit tool', SLOW, () => expectOnlyRealDeadEnds(PRE_COMMIT));

test.runIf(hasReftable)('nor git with its refs in a reftable', SLOW, () => {
  const some = Object.entries(GIT).filter(([name]) =>
    /pop|stays|forward|--autostash|switching|merge that|and back/.test(name),
  );
  return expectOnlyRealDeadEnds(Object.fromEntries(some), 'reftable');
});
