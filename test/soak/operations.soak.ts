import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { operations } from '../../main/engine/operations';
import { jsonSchemaOf } from '../../main/platform/registry/input';
import { settingsSchema } from '../../main/platform/settings/schema';
import { clipped } from '../../main/platform/wording';
import { writeFiles } from '../support/scratch';
import { Inputs } from './support/inputs';
import { Dice, report, sized } from './support/plan';
import { furnish, saveRate, writeShop } from './support/project';
import { Served } from './support/served';

const ROUNDS = sized(10, 1);
const PASSES = sized(8, 3);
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

test('every operation answers generated input with 2xx or 4xx, and logs no error', async () => {
  const dice = new Dice();
  const faults = new Map<string, string>();
  const succeeded = new Set<string>();
  let calls = 0;

  for (let round = 0; round < ROUNDS; round++) {
    const { served, root, inputs, examples } = await furnishedEngine(dice);
    const tryOne = async ({ name, input: schema }) => {
      const { properties, required } = jsonSchemaOf(schema);
      const open = Object.entries(OPEN_FIELDS).filter(([key]) => key in properties);
      const example = dice.chance(0.7) && examples[name];
      const input = example
        ? inputs.near(example)
        : inputs.make({
            properties: { ...properties, ...Object.fromEntries(open) },
            required: [...(required ?? []), ...open.map(([key]) => key)],
          });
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
      if (status === 200) succeeded.add(name);
      // It would restart the engine under the other calls.
      if (status === 200 && name === 'restore_backup') await served.ask('cancel_restore', {});
      if (status === 200 && name !== 'export_graph') inputs.learnFrom(body);
      expect(status, `${name} ${shown(input)}: ${body?.toString()}`).not.toBe(599);
    };

    for (let pass = 0; pass < PASSES; pass++) {
      const isLate = pass >= PASSES - 2;
      const queue = dice.shuffled(
        operations.filter(({ name }) => isLate || !SWEEPING.includes(name)),
      );
      const client = async () => {
        while (queue.length > 0) await tryOne(queue.pop());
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

  const never = operations.map(({ name }) => name).filter((name) => !succeeded.has(name));
  report(`${calls} calls to ${operations.length} operations. Always refused: ${never.join(', ')}`);
  expect([...faults].map((fault) => fault.join(' <- '))).toEqual([]);
});

async function furnishedEngine(dice: Dice) {
  const served = await new Served().start();
  const root = writeShop(served);
  const notes = join(served.env.HOME, 'notes');
  writeFiles(notes, { 'memory/prices.md': '---\ntags: [tax]\n---\nPrices are in cents.\n' });

  const mock = createServer((_request, response) => response.end()).listen(0, '127.0.0.1');
  await once(mock, 'listening');
  onTestFinished(() => void mock.close());
  const { port } = mock.address();

  // Whatever names a socket names only the mock, whose port is also one that is taken.
  const inputs = new Inputs(dice, served.folder, {
    wake_url: ['', 'not a URL', `http://127.0.0.1:${port}/wake`],
    open_port: [false, port],
    wait_seconds: [0, 0.01, -1],
    project: [root, notes, join(root, 'README.md'), join(root, 'absent')],
  });
  inputs.learnFrom(await furnish(served, root));
  inputs.learnFrom(await served.call('list_inbox'));
  return { served, root, inputs, examples: await examplesFor(served, notes) };
}

/** Valid input for the operations that chance alone would never get through. */
async function examplesFor(served: Served, notes: string) {
  const blackboard = join(served.env.HOME, 'blackboard');
  const experience = { task_type: 'bug', task_description: 'Mend the build', outcome: 'failed' };
  writeFiles(blackboard, { 'experiences/one.json': JSON.stringify(experience) });
  await served.call('create_backup');
  const [backup] = (await served.call('list_backups')).results;
  return {
    attach_brain: { path: notes },
    fleet_import: { state: await served.call('fleet_export') },
    import_blackboard: { path: blackboard },
    restore_backup: { name: backup.name },
    team_remember: {
      name: 'rates-are-shares',
      type: 'gotcha',
      description: 'A rate is a share of one',
      fact: '`rate` gives 0.2, never 20.',
      why: 'The tax office sends shares.',
      how_to_apply: 'Multiply by 100 only to show it.',
      gate: { verified: true, durable: true, rediscovery_minutes: 30, not_derivable: true },
    },
  };
}

const shown = (value: unknown) =>
  clipped(JSON.stringify(value).replace(/(.{1,12}?)\1{20,}/g, '$1$1…'), 500);
