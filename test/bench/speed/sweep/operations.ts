import { once } from 'node:events';
import { createServer } from 'node:http';
import { dirname, join } from 'node:path';
import { operations } from '../../../../main/engine/operations';
import { locateHome } from '../../../../main/platform/home';
import { jsonSchemaOf } from '../../../../main/platform/registry/input';
import { ensureEngine } from '../../../../main/server/client/connect';
import { sessionIn } from '../../../sessions/hooked-session';
import { examplesFor } from '../../../soak/support/examples';
import { Inputs } from '../../../soak/support/inputs';
import { Dice } from '../../../soak/support/plan';
import { furnish } from '../../../soak/support/project';
import { writeFiles } from '../../../support/scratch';
import { announce, seconds, timeOf } from '../../report';
import type { Trial } from '../../trial';
import type { Subject, Times } from './sweep';

const LIKELY_TRIES = 30;
/** These are told at once, as all of them together take minutes. */
const SLOW_MS = 500;

/** Each operation over HTTP, and each tool over MCP too. Those that read are asked about the corpus. */
export async function timeOperations(trial: Trial, subject: Subject, runs: number): Promise<Times> {
  const { root, home } = trial.sandbox;
  const engine = await ensureEngine(locateHome(trial.env), { cwd: root });
  const client = await trial.openClient();
  const tools = new Set((await client.listTools()).tools.map(({ name }) => name));
  const transports = {
    HTTP: (name, input) => engine.invoke(name, input),
    async MCP(name, input) {
      const { isError, content } = await client.callTool({ name, arguments: input });
      if (isError) throw new Error(content[0].text);
    },
  };

  const mock = createServer((_request, response) => response.end()).listen(0, '127.0.0.1');
  await once(mock.unref(), 'listening');
  const wakeUrl = `http://127.0.0.1:${mock.address().port}/wake`;
  const notes = join(home, 'notes');
  writeFiles(notes, { 'memory/prices.md': 'Prices are in cents.\n' });
  const registry = { call: async (name, input) => ({ result: await engine.invoke(name, input) }) };
  const served = {
    folder: dirname(root),
    env: { HOME: home },
    call: transports.HTTP,
    session: (root, id) => sessionIn({ registry, root }, id),
  };
  const inputs = new Inputs(new Dice(), served.folder, { wake_url: [wakeUrl] });
  inputs.learnFrom(await furnish(served, root));
  const examples = { ...examplesFor(served, { root, notes, wakeUrl }), ...aboutCorpus(subject) };

  const times = {};
  for (const { name, input: schema } of operations) {
    const inputOf = examples[name] ?? (() => inputs.least(jsonSchemaOf(schema)));
    for (const [transport, send] of Object.entries(transports)) {
      if (transport === 'MCP' && !tools.has(name)) continue;
      const taken = [];
      let failure: unknown;
      for (let left = runs + LIKELY_TRIES; left > 0 && taken.length <= runs; left--) {
        try {
          const input = await inputOf();
          let answer: unknown;
          taken.push(await timeOf(async () => (answer = await send(name, input))));
          if (name !== 'export_graph') inputs.learnFrom(answer);
          // It would restart the engine under the next calls.
          if (name === 'restore_backup') await engine.invoke('cancel_restore', {});
        } catch (error) {
          failure = error;
          if (examples[name]) break;
        }
      }
      if (taken[0] > SLOW_MS) announce(`${name}, ${transport}: ${taken.map(seconds).join(', ')}`);
      if (taken.length > runs) times[`${name}, ${transport}`] = taken;
      else announce(`Not timed: ${name} over ${transport}. ${failure}`);
    }
  }
  // The examples leave some paused, and the window would never be up to date.
  for (const { repo_id, root: other } of (await engine.invoke('get_status', {})).repositories) {
    if (other !== root) await engine.invoke('remove_repository', { repo_id });
  }
  return times;
}

function aboutCorpus({ file, name, task }: Subject) {
  const symbol = `${file}:${name}`;
  const inputs = {
    find_symbol: { name },
    find_code: { query: task },
    get_context: { prompt: task },
    orient: { task },
    get_file_outline: { file_path: file },
    get_map_neighbours: { file_path: file },
    analyze_relationships: { symbol, relation: 'callers' },
  };
  const ofSymbol = operations
    .filter(({ effect, input }) => effect === 'reads' && 'symbol' in input.shape)
    .map(({ name }) => [name, { symbol }]);
  const all = [...ofSymbol, ...Object.entries(inputs)];
  return Object.fromEntries(all.map(([name, input]) => [name, () => input]));
}
