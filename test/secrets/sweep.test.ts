import { join } from 'node:path';
import { expect, test } from 'vitest';
import { HOOK_EVENTS } from '../../main/agents';
import { MASK } from '../../main/platform/secrets';
import { entryFile, inStore } from '../notes/team/support';
import { scratchFolder, writeFiles } from '../support/scratch';
import { holdersOf, MARK, token } from './support';
import { filledShop } from './walking';

const PASSWORD = `${MARK}Moth`;
const WORDS = `We decided to use ${token()} for \`rate\`, and mysql -u root -p${PASSWORD} for tax.`;
const edge = (word) => `-----${word} ${'PRIVATE'} KEY-----`;
const KEY = [edge('BEGIN'), ...Array(6).fill(MARK.repeat(8)), edge('END')].join('\n');

const taxWith = (seed: string) => `import requests

PEM = """${KEY}"""


def rate(token="${token(seed)}"):
    """${WORDS}"""
    return requests.get("https://tax:${PASSWORD}@rates.internal/v1?api_key=${MARK.repeat(3)}")
`;

/** Saves of each kind. Gives the one file in the home that holds a credential: the user's own. */
async function saveEverywhere({ root, home, save, git, commit, call }) {
  await git('remote', 'add', 'origin', `https://ci:${token()}@git.invalid/shop.git`);
  await save(taxWith('pasted'), 'tax.py');
  await save('def rate():\n    return 0.25\n', 'tax.py');
  await save(taxWith('stashed'), 'tax.py');
  await git('stash', 'push', '--message', WORDS);
  await save(taxWith('committed'), 'tax.py');
  writeFiles(root, {
    'README.md': `# Tax rate\n\n${WORDS}\n\n${KEY}\n`,
    'config.yml': `db:\n  password: ${PASSWORD}\n`,
    'config.json': JSON.stringify({ db: { password: PASSWORD } }),
    'deploy.sh': `deploy() {\n  curl -u ci:${PASSWORD} https://ci.internal\n}\n`,
    'package.json': JSON.stringify({ name: 'shop', scripts: { test: `redis-cli -a ${PASSWORD}` } }),
    '.env': `RATE_TOKEN=${token()}\n`,
    ...inStore({
      'MEMORY.md': `## Gotchas\n- [Rate](gotchas/rate.md) — ${'so '.repeat(60)}${WORDS}\n`,
      'gotchas/rate.md': entryFile('rate', { body: WORDS }),
    }),
  });
  await commit(`Fetch the rate\n\n${WORDS}`);
  await git('commit', '--amend', '--message', `Fetch the rate with ${token('amended')}`);
  await call('remember', { text: 'The `rate` comes from a service.', anchors: ['tax.py', '.env'] });
  await save(taxWith('uncommitted').replace('v1', 'v2'), 'tax.py');
  await call('ingest', { path: join(root, 'README.md') });
  await call('onboard_project');
  writeFiles(home.brains, { 'shop/memory/by-hand.md': `${WORDS}\n` });
  return 'brains/shop/memory/by-hand.md';
}

test('no credential reaches an answer, a hook, an event or a byte of the home', async () => {
  const shop = await filledShop();
  const { ask, walk, root, home } = shop;
  const leaks = new Set<string>();
  const seen = [];
  const check = async (name: string, input: object) => {
    const answer = await ask(name, input);
    if (`${answer.text}${answer.json}`.toLowerCase().includes(MARK)) leaks.add(name);
    seen.push({ name, ...answer });
  };
  shop.platform.events.onAny((event) => {
    if (JSON.stringify(event).toLowerCase().includes(MARK)) leaks.add(event.event);
  });
  const byHand = await saveEverywhere(shop);

  const transcript = join(scratchFolder(), 'session.jsonl');
  const turn = (role) =>
    JSON.stringify({ type: role, message: { role, content: WORDS }, cwd: root });
  writeFiles(join(transcript, '..'), {
    'session.jsonl': `${turn('user')}\n${turn('assistant')}\n`,
  });
  const edits = [{ path: join(root, 'tax.py'), passages: [WORDS] }];
  for (const event of HOOK_EVENTS) {
    await check('run_hook', {
      event,
      agent: 'claude',
      session_id: 'one',
      prompt: WORDS,
      answer: WORDS,
      command: { text: WORDS, output: `Error: ${WORDS}\n${KEY}`, exit_code: 1 },
      transcript_path: transcript,
      edits,
    });
  }
  await check('import_sessions', { path: transcript });
  await check('get_source_window', { file_path: 'tax.py', start_line: 5, end_line: 6 });
  await check('find_code', { query: MARK.slice(0, 6) });

  const reads = walk.filter(({ effect }) => effect === 'reads');
  const plant = async (operations) => {
    for (const { name, inputsWith } of operations) {
      for (const input of inputsWith(WORDS)) await check(name, input);
    }
  };
  const harmless = walk.filter(({ effect }) => effect !== 'destroys');
  for (const { name, sample } of harmless) await check(name, sample);
  await plant(harmless);
  for (const { name, sample } of reads) await check(name, sample);
  await shop.call('create_backup');
  // Before anything is erased, and again once all has been written out.
  expect(holdersOf(MARK, home.root)).toEqual([byHand]);
  await plant(walk.filter(({ effect }) => effect === 'destroys'));
  await shop.close();
  expect(holdersOf(MARK, home.root).filter((name) => name !== byHand)).toEqual([]);
  expect([...leaks]).toEqual([]);

  const namesOf = (answers) => [...new Set(answers.map(({ name }) => name))];
  expect(namesOf(seen.filter(({ worked }) => worked)).length).toBeGreaterThan(0.7 * walk.length);
  expect(namesOf(seen.filter(({ text, worked }) => worked && text.includes(MASK)))).toEqual(
    expect.arrayContaining([
      'run_hook',
      'get_episode_replay',
      'recall',
      'team_recall',
      'find_code',
    ]),
  );
}, 240_000);
