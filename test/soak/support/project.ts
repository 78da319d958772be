import { join } from 'node:path';
import { claudeTurn } from '../../sessions/claude-transcript';
import { commitAll, git, writeFiles } from '../../support/scratch';
import type { Served } from './served';

const SHOP = `
  //- README.md
  # Shop

  Prices are kept in cents. \`total\` adds the tax.

  ## Releases

  Tag the commit, then run the deploy script.
  //- package.json
  { "name": "shop", "scripts": { "test": "vitest" }, "dependencies": { "express": "5" } }
  //- src/tax.ts
  export function rate(country: string) {
    return country === 'NO' ? 0.25 : 0.2;
  }
  //- src/cart.ts
  import { rate } from './tax';
  export class Cart {
    items: number[] = [];
    total(country: string) {
      return this.items.reduce((sum, item) => sum + item, 0) * (1 + rate(country));
    }
  }
  //- src/server.ts
  import express from 'express';
  import { Cart } from './cart';
  const app = express();
  app.get('/carts/:id', (request, response) => response.json(new Cart().total('NO')));
  export const stock = () => fetch('/stock/7');
  //- stock/api.py
  from flask import Flask
  app = Flask(__name__)

  @app.get('/stock/<item>')
  def count(item):
      return total(item)

  def total(item):
      return 3
  //- test/cart.test.ts
  import { Cart } from '../src/cart';
  test('adds tax', () => new Cart().total('NO'));
`;

/** A small repository of two services, deep enough in the scratch folder that `..` stays in it. */
export const shopOf = (served: Served, name = 'shop') =>
  writeShop(join(served.env.HOME, 'work', name));

export function writeShop(root: string) {
  writeFiles(root, SHOP);
  commitAll(root, 'Open the shop');
  // Team memory commits as the user.
  git(root, 'config', 'user.name', 'Test');
  git(root, 'config', 'user.email', 'test@example.invalid');
  return root;
}

export function saveRate(root: string, rate: number) {
  writeFiles(root, {
    'src/tax.ts': `export function rate(country: string) {\n  return ${rate};\n}\n`,
  });
}

/** The path and text of a document, a template or a file of settings, by turns. It holds `word`. */
export function textFile(number: number, word: string): [string, string] {
  const kinds = [
    ['md', `# Page ${number}\n\nThe ${word} calls \`rate\`.\n`],
    ['html', `<h1>{{ cart.total }}</h1>\n<p>${word}</p>\n`],
    ['yaml', `page${number}:\n  title: ${word}\n`],
    ['json', `{ "page${number}": { "title": "${word}" } }\n`],
  ];
  const [ending, text] = kinds[number % kinds.length];
  return [`pages/p${number}.${ending}`, text];
}

/** Writes the three turns of the session `past-<number>`. Gives the folder of such transcripts. */
export function writeTranscript(served: Served, root: string, number: number): string {
  const folder = join(served.folder, 'transcripts');
  const common = { sessionId: `past-${number}`, cwd: root };
  // A turn's number tells it from those of all other sessions. Live ones count up from zero.
  const turns = [1, 2, 3].map((turn) => claudeTurn(common, turn - 4 * number, `Step ${turn}.`));
  writeFiles(folder, { [`${common.sessionId}.jsonl`]: turns.join('') });
  return folder;
}

/** Input for `team_remember` that passes its gates. */
export function teamFact(number: number, fact: string) {
  return {
    name: `tax-office-${number}`,
    type: 'gotcha',
    description: `What tax office ${number} sends`,
    fact,
    why: 'The law says so.',
    how_to_apply: 'Count them before the year ends.',
    gate: { verified: true, durable: true, rediscovery_minutes: 30, not_derivable: true },
  };
}

/** Gives every feature something to hold. Returns their answers, which name what was made. */
export async function furnish(served: Served, root: string) {
  const answers = [];
  const call = async (name: string, input = {}) => {
    answers.push(await served.call(name, { repo_id: root, ...input }));
  };
  answers.push(await served.call('index_directory', { path: root, wait: true }));
  for (const rate of [1, 2, 1]) {
    saveRate(root, rate);
    await call('get_episode_replay', { symbol: 'src/tax.ts:rate' });
  }
  const session = served.session(root, 'first');
  await session.say('From now on, always show prices with their tax.');
  await session.edit('views/cart.html', '<p>{{ cart.total }}</p>\n');
  await session.fail('npm test', 'TypeError: total is not a function');
  await session.answer();
  await call('list_sessions');
  commitAll(root, 'Flatten the rate');
  for (const text of ['`rate` is a share, not a percentage.', 'Exports run at 02:00.']) {
    await call('remember', { text, tags: ['tax'] });
  }
  await call('ingest', { path: join(root, 'README.md') });
  await call('record_experience', {
    task_type: 'bug',
    description: 'Mend the rounding in `rate`',
    outcome: 'success',
    lessons: ['Round once, at the end.'],
  });
  await call('propose_plan', {
    title: 'Add coupons',
    size: 'medium',
    steps: ['Model', 'Route', 'Test'].map((description) => ({ description })),
  });
  await call('pause_work', { skill: 'coupons', phase: 2, next_step: 'Write the route' });
  await call('fleet_add_task', { title: 'Round prices' });
  await call('fleet_lock', { agent_id: 'ada', resource: 'src/**' });
  for (const agent_id of ['ada', 'bo']) {
    const work = {
      agent_id,
      touched: ['src/tax.ts:rate'],
      intent: { refactor: { pattern: 'change_signature' } },
    };
    await call('fleet_publish_intent', work);
    await call('fleet_record_episode', work);
  }
  return answers;
}
