import { appendFileSync, cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { connect } from '../../../main/platform/database/connection';
import { SUPPORTING_FILES, WEIGHTS } from '../../../main/search/embedding/model-folder';
import { cairn, cairnJson, cliHome } from '../../cli/support';
import { mockHub } from '../../search/embedding/mock-hub';
import { testEngine } from '../../support/engine';
import { fakeClock } from '../../support/fake-clock';
import { reportOf } from '../../support/indexed';
import { homeWithModel, indexWholly, MODELS, realModel } from '../../support/model';
import { isRunning } from '../../support/processes';
import { scratchFolder, scratchProject, writeFiles } from '../../support/scratch';
import { idsOf } from '../graph/answers';

const SHOP = `
  //- billing.py
  def reattempt_declined_charge(invoice, card):
      for attempt in range(3):
          if gateway.bill(card, invoice.amount):
              return True
  //- pictures.py
  class Thumbnail:
      def shrink(self, image, width, height):
          return image.scale(width, height)
  //- accounts.py
  def verify_password(user, password):
      return digest(password) == user.password_digest
`;
/** It shares no word with the function that it means. */
const PAYMENTS = 'where do we retry failed payments?';
const CHARGE = 'billing.py:reattempt_declined_charge';

let folder: string;
beforeAll(async () => void (folder = await realModel()), 600_000);

async function shop({ home = homeWithModel({}, MODELS), ...options } = {}) {
  const root = scratchProject(SHOP);
  const engine = await testEngine({ home });
  const job = await indexWholly(engine, root, options);
  const find = (query: string, more = {}) => engine.call('find_code', { query, ...more });
  return { ...engine, root, job, find };
}

function vectorsIn(home) {
  const database = connect(home.vectorDatabase);
  const count = database.prepare('SELECT count(*) FROM vectors').pluck().get();
  database.close();
  return count;
}

async function hubWithRealModel() {
  const names = [...SUPPORTING_FILES, WEIGHTS[0].file];
  return mockHub(Object.fromEntries(names.map((name) => [name, readFileSync(join(folder, name))])));
}

test('finds a function by what it does, within the filters', async () => {
  const engine = await shop();
  const { find, job } = engine;
  const { total } = job.stages.at(-1);
  expect(job.stages.at(-1)).toEqual({ name: 'embed', status: 'done', done: total, total });
  expect(vectorsIn(engine.home)).toBe(total);
  expect((await reportOf(engine)).embedding_coverage).toBe(1);

  const found = await find(PAYMENTS);
  expect(found).toMatchObject({ mode: 'hybrid', embedding_coverage: 1 });
  expect(found.results[0]).toMatchObject({ id: CHARGE, line: 1, exact: false });
  expect((await find('check login credentials')).results[0].name).toBe('verify_password');
  expect((await find(PAYMENTS, { file_path: 'pictures.py' })).total).toBe(0);
  const { results } = await find('make a photo smaller', { kind: 'method' });
  expect(idsOf(results)).toEqual(['pictures.py:Thumbnail.shrink']);
});

test('takes any text as a query, and finds nothing for nonsense', async () => {
  const { find } = await shop();
  expect(await find('"')).toMatchObject({ total: 0, mode: 'lexical', embedding_coverage: 1 });
  expect(await find('zxqvkj')).toMatchObject({ total: 0, note: expect.stringContaining('3 ind') });
  expect((await find('"retry failed payments"')).total).toBe(0);
  const long = await find('retry failed payments now '.repeat(2500));
  expect([long.mode, long.results[0].id]).toEqual(['hybrid', CHARGE]);
});

test('embeds what a save changed once a query needs it, and nothing twice', async () => {
  const engine = await shop();
  const { find, root, home, call } = engine;
  await find(PAYMENTS);
  const before = vectorsIn(home);
  appendFileSync(join(root, 'accounts.py'), 'def send_mail(user):\n    smtp.deliver(user)\n');
  await expect.poll(async () => (await call('find_symbol', { name: 'send_mail' })).total).toBe(1);
  expect(vectorsIn(home)).toBe(before);
  const found = await find('post a letter to someone');
  expect([found.results[0].name, found.embedding_coverage]).toEqual(['send_mail', 1]);
  const after = before + ['send', 'mail', 'the function'].length;
  expect(vectorsIn(home)).toBe(after);

  const moved = `\n\n${readFileSync(join(root, 'billing.py'), 'utf8')}`.replaceAll('\n', '\r\n');
  writeFiles(root, { 'billing.py': '', 'money/moved.py': moved });
  await expect
    .poll(async () => (await find(PAYMENTS)).results[0])
    .toMatchObject({ file_path: 'money/moved.py', line: 3 });
  await indexWholly(engine, root, { clear_existing: true });
  expect((await find(PAYMENTS)).results[0].file_path).toBe('money/moved.py');
  const copy = scratchProject(SHOP, 'copy');
  await indexWholly(engine, copy);
  expect((await find(PAYMENTS, { repo_id: copy })).results[0].id).toBe(CHARGE);
  expect(vectorsIn(home)).toBe(after);
});

test('finds a function by meaning that has gone and come back since the last query', async () => {
  const { find, root, call } = await shop();
  const text = readFileSync(join(root, 'billing.py'), 'utf8');
  const count = async () =>
    (await call('find_symbol', { name: 'reattempt_declined_charge' })).total;
  await find(PAYMENTS);
  writeFiles(root, { 'billing.py': 'pass\n' });
  await expect.poll(count).toBe(0);
  writeFiles(root, { 'billing.py': text });
  await expect.poll(count).toBe(1);
  expect((await find(PAYMENTS)).results[0].id).toBe(CHARGE);
});

/** One function that enlarges a picture, after a thousand with a word of their own. */
function crowdedProject() {
  const wordOf = (at: number) => `${at}`.replace(/\d/g, (digit) => 'bcdfgkpqvx'[Number(digit)]);
  const steps = Array.from({ length: 1000 }, (_, at) => `def step_${wordOf(at)}():\n    pass\n`);
  return scratchProject({ 'all.py': `${steps.join('')}def zoom_photo(n):\n    pass\n` });
}

test('has the model read only a few symbols, and answers alike once it has read others', async () => {
  const engine = await testEngine({ home: homeWithModel({}, MODELS) });
  await indexWholly(engine, crowdedProject());
  const find = (query: string) => engine.call('find_code', { query });
  const words = vectorsIn(engine.home);
  await find('zoom_photo');
  expect(vectorsIn(engine.home)).toBe(words);

  const first = await find('enlarge a picture');
  expect(first.results[0].name).toBe('zoom_photo');
  expect(vectorsIn(engine.home) - words).toBeLessThanOrEqual(24);
  await find('the next step');
  expect(await find('enlarge a picture')).toEqual(first);
});

test('stops when cancelled, resumes after a restart, and then starts without the model', async () => {
  const home = homeWithModel({}, MODELS);
  const first = await testEngine({ home });
  const cancelled = new Promise((resolve) => {
    first.platform.events.on('job_updated', ({ job_id, stages }) => {
      if (stages.at(-1).done > 0) resolve(first.call('cancel_job', { job_id }));
    });
  });
  await first.call('index_directory', { path: crowdedProject(), history: false });
  expect(await cancelled).toMatchObject({ status: 'cancelled' });
  expect((await reportOf(first)).embedding_coverage).toBeLessThan(1);
  await first.close();

  const second = await testEngine({ home });
  await expect.poll(async () => (await reportOf(second)).embedding_coverage).toBe(1);
  await second.close();

  const third = await testEngine({ home });
  await expect.poll(async () => (await reportOf(third)).embedding_coverage).toBe(1);
  expect((await third.call('get_model_status')).pid).toBeUndefined();
});

test('without a network it searches by keyword and says why, until a retry succeeds', async () => {
  const hub = await hubWithRealModel();
  hub.isDown = true;
  const { find, job, call, text } = await shop({ home: homeWithModel() });
  expect(job.status).toBe('done');
  const found = await find('declined charge');
  expect([found.mode, found.results[0].id]).toEqual(['lexical', CHARGE]);
  expect(found.mode_reason).toContain('could not be downloaded');
  expect(await text('find_code', { query: 'charge' })).toContain('could not be downloaded');
  expect(await text('get_status')).toContain('could not be downloaded');

  hub.isDown = false;
  await call('retry_model');
  await expect.poll(async () => (await find(PAYMENTS)).results[0]?.id).toBe(CHARGE);
});

test('with embed: false nothing is downloaded', async () => {
  const hub = await hubWithRealModel();
  const { find } = await shop({ home: homeWithModel(), embed: false });
  expect((await find('charge')).mode_reason).toContain('embed: false');
  expect(hub.downloads).toEqual([]);
});

test('another model gets vectors of its own, and the first keeps its', async () => {
  const { find, call, home } = await shop();
  const use = (embedding_model) => call('update_settings', { settings: { embedding_model } });
  await find(PAYMENTS);
  const ofOne = vectorsIn(home);
  const other = scratchFolder();
  cpSync(folder, other, { recursive: true });
  appendFileSync(join(other, 'config.json'), '\n');

  await use(other);
  await expect.poll(async () => (await find(PAYMENTS)).results[0]?.id).toBe(CHARGE);
  expect(vectorsIn(home)).toBe(2 * ofOne);
  await use('off');
  expect(await find(PAYMENTS)).toMatchObject({ mode: 'lexical', total: 0 });
  await use(folder);
  await expect.poll(async () => (await find(PAYMENTS)).results[0]?.id).toBe(CHARGE);
  expect(vectorsIn(home)).toBe(2 * ofOne);
});

test('answers by meaning after the embedder has been killed', async () => {
  const { find, call } = await shop();
  process.kill((await call('get_model_status')).pid, 'SIGKILL');
  expect((await find(PAYMENTS)).results[0].id).toBe(CHARGE);
});

test('a function of 20,000 lines gets one vector, as any other does', async () => {
  const engine = await testEngine({ home: homeWithModel({}, MODELS) });
  const body = Array.from({ length: 20_000 }, (_, line) => `    total += ${line}\n`).join('');
  await indexWholly(engine, scratchProject({ 'long.py': `def add_up(total):\n${body}` }));
  const words = vectorsIn(engine.home);
  const { results } = await engine.call('find_code', { query: 'compute a sum of numbers' });
  expect([results[0].name, vectorsIn(engine.home)]).toEqual(['add_up', words + 1]);
});

test.skipIf(process.platform === 'win32')(
  'answers by keyword while the embedder hangs',
  async () => {
    const clock = fakeClock();
    const engine = await testEngine({ home: homeWithModel({}, MODELS), clock });
    await indexWholly(engine, scratchProject(SHOP), { watch: false });
    const find = () => engine.call('find_code', { query: 'declined charge' });
    const { pid } = await engine.call('get_model_status');

    process.kill(pid, 'SIGSTOP');
    let first;
    void find().then((found) => (first = found));
    await expect
      .poll(() => (clock.advance(1000), first))
      .toMatchObject({ mode: 'lexical', total: 1 });
    expect((await find()).mode_reason).toContain('did not answer in time');
    process.kill(pid, 'SIGCONT');
    await expect.poll(async () => (await find()).mode).toBe('hybrid');
  },
);

test('the command line searches by meaning, and the embedder ends with its engine', async () => {
  const home = cliHome();
  const env = { CAIRN_EMBEDDING_MODEL: folder };
  await cairn(home, ['index', scratchProject(SHOP)], { env });
  const status = async () => (await cairn(home, ['status'])).stdout;
  await expect.poll(status, { timeout: 50_000 }).toMatch(/is ready[^]*100% embedded/);
  const { stdout } = await cairn(home, ['find', PAYMENTS, '--repo', 'project']);
  expect(stdout).toMatch(/\(hybrid\).*\n.*reattempt_declined_charge/);

  const { pid, model } = await cairnJson(home, ['status']);
  expect(isRunning(model.pid)).toBe(true);
  process.kill(pid, 'SIGKILL');
  await expect.poll(() => isRunning(model.pid)).toBe(false);
});
