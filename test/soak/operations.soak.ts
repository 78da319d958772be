import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { operations } from '../../main/engine/operations';
import { jsonSchemaOf } from '../../main/platform/registry/input';
import { settingsSchema } from '../../main/platform/settings/schema';
import { clipped } from '../../main/platform/wording';
import { writeFiles } from '../support/scratch';
import { examplesFor } from './support/examples';
import { Inputs } from './support/inputs';
import { Dice, IS_SHORT, report, sized } from './support/plan';
import { furnish, saveRate, shopOf } from './support/project';
import { Served } from './support/served';

const ROUNDS = sized(10, 1);
const PASSES = sized(8, 3);
/** A likely value, such as one of the files, does not suit every operation that has such a field. */
const LIKELY_TRIES = 30;
/** An example takes several calls to make. */
const EXAMPLE_SHARE = IS_SHORT ? 0.1 : 0.4;
const SLOW_MS = 15_000;

/** These leave little for other calls to reach, so they wait for a round's last passes. */
const SWEEPING = ['remove_repository', 'update_settings', 'restore_backup', 'forget_history'];

/** What the schemas leave open. */
const text = { type: 'string' };
const count = { type: 'integer' };
const OPEN_FIELDS = {
  settings: jsonSchemaOf(settingsSchema.omit({ embedding_model: true, port: true })),
  params: {
    properties: { id: text, path: text, content: text, query: text, since: text, limit: count },
  },
};

test('every operation succeeds, answers any input with 2xx or 4xx, and logs no error', async () => {
  const dice = new Dice();
  const faults = new Map<string, string>();
  let calls = 0;

  for (let round = 0; round < ROUNDS; round++) {
    const { served, root, inputs, examples } = await furnishedEngine(dice);
    const send = async (name: string, input: object) => {
      const accept = dice.pick(['text/plain', 'application/json']);
      const headers = { accept, 'x-cairn-cwd': encodeURIComponent(root) };
      const begun = performance.now();
      const { status, body } = await served
        .ask(name, input, headers)
        .catch((error) => ({ status: 599, body: String(error) }));
      const note = (fault: string) => faults.set(`${name}: ${fault}`, shown(input));
      calls++;
      if (status >= 500) note(shown(body));
      if (performance.now() - begun > SLOW_MS) note('slow');
      // It would restart the engine under the other calls.
      if (status === 200 && name === 'restore_backup') await served.ask('cancel_restore', {});
      if (status === 200 && name !== 'export_graph') inputs.learnFrom(body);
      expect(status, `${name} ${shown(input)}: ${body?.toString()}`).not.toBe(599);
      return { status, body };
    };
    const tryValid = async ({ name, input: schema }) => {
      for (let left = examples[name] ? 1 : LIKELY_TRIES; left > 0; left--) {
        const input = (await examples[name]?.()) ?? inputs.least(jsonSchemaOf(schema));
        const { status, body } = await send(name, input);
        if (status === 200) return;
        if (left === 1) faults.set(`${name} never succeeded: ${shown(body)}`, shown(input));
      }
    };
    const tryAny = async ({ name, input: schema }) => {
      const { properties, required } = jsonSchemaOf(schema);
      const open = Object.entries(OPEN_FIELDS).filter(([key]) => key in properties);
      // Earlier input may have removed or turned off what an example builds on.
      const example =
        dice.chance(EXAMPLE_SHARE) &&
        (await Promise.resolve()
          .then(examples[name])
          .catch(() => {}));
      const input = example
        ? inputs.near(example)
        : inputs.make({
            properties: { ...properties, ...Object.fromEntries(open) },
            required: [...(required ?? []), ...open.map(([key]) => key)],
          });
      await send(name, input);
    };

    for (const operation of operations) {
      await tryValid(operation).catch((error) => faults.set(operation.name, String(error)));
    }

    for (let pass = 0; pass < PASSES; pass++) {
      const isLate = pass >= PASSES - 2;
      const queue = dice.shuffled(
        operations.filter(({ name }) => isLate || !SWEEPING.includes(name)),
      );
      const client = async () => {
        while (queue.length > 0) await tryAny(queue.pop());
      };
      // Every other round has calls overlap.
      await Promise.all(Array.from({ length: round % 2 ? 4 : 1 }, client));
      saveRate(root, pass);
      if (isLate) await served.ask('index_directory', { path: root });
    }

    await served.stop();
    const { stderr } = served;
    // Whatever was stored must not keep the next engine from working.
    await served.start();
    await served.call('get_status');
    await served.stop();
    for (const line of [...served.loggedErrors(), stderr, served.stderr].filter(Boolean)) {
      faults.set(clipped(line.replace(/"time":".*?",/, ''), 700), `round ${round}`);
    }
  }

  report(`${calls} calls to ${operations.length} operations`);
  expect([...faults].map((fault) => fault.join(' <- '))).toEqual([]);
});

async function furnishedEngine(dice: Dice) {
  const served = await new Served().start({ isPackaged: true });
  const root = shopOf(served);
  const notes = join(served.env.HOME, 'notes');
  writeFiles(notes, { 'memory/prices.md': '---\ntags: [tax]\n---\nPrices are in cents.\n' });

  const mock = createServer((_request, response) => response.end()).listen(0, '127.0.0.1');
  await once(mock, 'listening');
  onTestFinished(() => void mock.close());
  const { port } = mock.address();
  const wakeUrl = `http://127.0.0.1:${port}/wake`;

  // Whatever names a socket names only the mock, whose port is also one that is taken.
  const inputs = new Inputs(dice, served.folder, {
    wake_url: ['', 'not a URL', wakeUrl],
    open_port: [false, port],
    wait_seconds: [0, 0.01, -1],
    project: [root, notes, join(root, 'README.md'), join(root, 'absent')],
  });
  inputs.learnFrom(await furnish(served, root));
  inputs.learnFrom(await served.call('list_inbox'));
  return { served, root, inputs, examples: examplesFor(served, { root, notes, wakeUrl }) };
}

const shown = (value: unknown) =>
  clipped(JSON.stringify(value).replace(/(.{1,12}?)\1{20,}/g, '$1$1…'), 500);
