import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, type Page } from '@playwright/test';
import { strictly } from './support/demo';
import { SHOP, test } from './support/fixtures';
import { linksIn } from './support/steps';
import { inboxAddresses, inEachMode, resize, untilDrawn } from './support/views';
import { viewAddresses, visit } from './support/views';

const MARKUP = '<img data-injected src=x.png><script data-injected>document.title=1</script>';
const RIGHT_TO_LEFT = 'שלום مرحبا \u202eesrever';
const HOSTILE = `${MARKUP} ${RIGHT_TO_LEFT} `.padEnd(500, 'W');
/** About 100 KB of Markdown, with a line, a fence and a table that are each too wide. */
const HUGE =
  `${HOSTILE}\n\n\`\`\`\n${HOSTILE}\n\`\`\`\n\n${'|a'.repeat(60)}\n${'|-'.repeat(60)}\n\n`.repeat(
    78,
  );
const LONG_NAME = 'total'.padEnd(500, 'W');
const AGENTS = ['a', 'b'].map((letter) => `${letter} ${HOSTILE}`.slice(0, 200));
const REPOSITORY = 'shop'.padEnd(60, 'w');

test('hostile text stays text, keeps the layout, and loads nothing', async ({ cairn }) => {
  test.slow();
  const { app, page } = await cairn.openApp();
  await resize(app, page, 900, 600);
  const requests = [];
  page.on('request', (request) => requests.push(request.url()));
  const { symbol, memory } = await fillWithHostileText(
    cairn,
    `http://127.0.0.1:${cairn.serverInfo().port}`,
  );

  const faults = new Set<string>();
  const showingMarkup = new Set<string>();
  async function look() {
    const { view, text, found } = await inspect(page);
    for (const fault of found) faults.add(`${view}: ${fault}`);
    if (text.includes('<img data-injected')) showingMarkup.add(view);
  }

  const addressOf = (view, id) => `#/${view}?${new URLSearchParams({ repo: REPOSITORY, id })}`;
  const opened = [addressOf('symbol', symbol), addressOf('replay', symbol)];
  for (const address of [...(await viewAddresses(page)), ...opened]) {
    await visit(page, address);
    await (address === '#/settings' ? look() : inEachMode(page, look));
  }
  await visit(page, addressOf('brain', memory)).then(look);
  await expect(page.getByRole('article')).toContainText('a link');
  for (const address of await inboxAddresses(cairn)) await visit(page, address).then(look);
  await visit(page, '#/inbox?list=settled').then(look);
  await visit(page, '#/sessions');
  await page.getByRole('button', { name: 'Show all' }).click();
  await untilDrawn(page).then(look);
  await visit(page, '#/brain?q=injected');
  await linksIn(page, 'Results').first().waitFor();
  for (const result of await linksIn(page, 'Results').all()) {
    await result.click();
    await untilDrawn(page).then(look);
  }
  await page.keyboard.press('ControlOrMeta+K');
  await page.keyboard.type('injected');
  await page.getByRole('dialog').getByRole('option').first().waitFor();
  await untilDrawn(page).then(look);

  // A break, a mention, a pause and an unknown repository each quote a name.
  await page.keyboard.press('Escape');
  const root = join(cairn.folder, REPOSITORY);
  cairn.write(root, {
    'tax.ts': SHOP['tax.ts'],
    [`${'w'.repeat(200)}.html`]: `<p>\n{{ taxRate() }} ${HOSTILE.slice(0, 150)}\n</p>\n`,
  });
  await visit(page, addressOf('symbol', 'tax.ts:taxRate'));
  await expect(page.getByLabel('Mentions')).toContainText('<img data-injected');
  await look();
  await visit(page, opened[0]);
  const path = join(root, symbol.slice(0, symbol.lastIndexOf(':')));
  writeFileSync(path, readFileSync(path, 'utf8').replace(`${LONG_NAME}() {`, `${LONG_NAME}(a) {`));
  await expect(page.getByRole('list', { name: 'Broken now' })).toBeVisible();
  await cairn.call('pause_watching');
  for (const address of [opened[0], '#/home', `#/map?repo=${encodeURIComponent(HOSTILE)}`]) {
    await visit(page, address).then(look);
  }

  const { results } = await cairn.call('list_inbox');
  expect(results.filter(({ title }) => title.includes('\u202e'))).toEqual([]);
  expect([...faults]).toEqual([]);
  expect([...showingMarkup]).toEqual(
    expect.arrayContaining([
      'home',
      'inbox',
      'symbol',
      'replay',
      'brain',
      'fleet',
      'team',
      'lessons',
      'sessions',
    ]),
  );
  expect(requests.filter((url) => !url.startsWith('cairn://window/assets/'))).toEqual([]);
});

/** Gives the ids of a function, and of a memory whose link and image point at `origin`. */
async function fillWithHostileText(cairn, origin: string) {
  const call = strictly(cairn);
  const folder = process.platform === 'win32' ? 'src' : '<img data-injected src=x.png> שלום';
  const path = join(folder, `${'w'.repeat(120)}.ts`);
  const code = (rate: number) =>
    `/** ${HOSTILE} */\nexport function ${LONG_NAME}() {\n  return ['${MARKUP}', ${rate}];\n}\n` +
    `export function שלום() {\n  fetch('http://other/${'w'.repeat(300)}');\n  ${LONG_NAME}();\n}\n`;
  const root = cairn.project({ [path]: code(1) }, REPOSITORY);
  cairn.write(cairn.folder, { '.gitconfig': '[user]\nname = Test\nemail = a@example.invalid\n' });
  for (const args of [['init'], ['add', '--all'], ['commit', '--message', HOSTILE]]) {
    execFileSync('git', args, { cwd: root, env: cairn.env, stdio: 'ignore' });
  }
  await call('index_directory', { path: root, wait: true });
  const symbol = (await call('get_file_outline', { file_path: path })).results[0].id;

  const markdown = `[a link](${origin}/link) ![an image](${origin}/image.png)`;
  const { id } = await call('remember', {
    text: `${HOSTILE}\n\n${markdown} [a script](javascript:document.title=1)`,
    anchors: [symbol],
  });
  const words = { description: HOSTILE, fact: HOSTILE, why: HOSTILE, how_to_apply: markdown };
  const gate = { verified: true, durable: true, rediscovery_minutes: 60, not_derivable: true };
  const description = HOSTILE.slice(0, 140);
  await call('team_remember', { ...words, description, name: 'odd', type: 'gotcha', gate });
  const lessons = [`Escape every name before drawing the page: ${HOSTILE}`];
  const task = { task_type: 'bug', outcome: 'success', description: HOSTILE, lessons };
  await call('record_experience', task);
  await call('pause_work', { skill: AGENTS[0], phase: 1, context: HOSTILE, next_step: HOSTILE });
  const steps = [{ description: HOSTILE, files: [HOSTILE], verify: HOSTILE }];
  await call('propose_plan', { title: HOSTILE.slice(0, 300), size: 'medium', steps });
  await call('fleet_add_task', { title: HOSTILE });
  const hook = (event, input) =>
    call('run_hook', { event, agent: 'claude', session_id: 'odd', repo_id: root, ...input });
  await hook('prompt', { prompt: HOSTILE });
  cairn.write(root, { [`${path}.txt`]: HOSTILE });
  await hook('after-shell', { command: { text: HOSTILE, exit_code: 1, output: HOSTILE } });
  await hook('turn-end', { answer: HOSTILE });
  await hook('prompt', { prompt: HUGE });
  await hook('turn-end', { answer: HUGE });
  await call('remember', { text: HUGE });
  await call('fleet_alert', { agent_id: AGENTS[1], text: HUGE.slice(0, 10_000) });
  const [{ item_id }] = (await call('list_inbox', {})).results.slice(-1);
  await call('settle_inbox_item', { item_id, action: 'answer', text: HUGE.slice(0, 10_000) });

  cairn.write(root, { [path]: code(2) });
  for (const agent_id of AGENTS) {
    const intent = 'refactor/change_signature';
    const work = { agent_id, intent, touched: [symbol], assignment: HOSTILE };
    await call('fleet_publish_intent', work);
    await call('fleet_record_episode', work);
  }
  await call('fleet_lock', { agent_id: AGENTS[0], resource: path });
  await call('fleet_decide', { agent_id: AGENTS[0], text: HOSTILE });
  return { symbol, memory: id };
}

function inspect(page: Page) {
  return page.evaluate(() => {
    const describe = (element) => `<${element.localName} class="${element.getAttribute('class')}">`;
    const loaders = '[data-injected], img, iframe, a[href]:not([href^="#/"])';
    const found = [...document.querySelectorAll(loaders)].map((each) => `has ${describe(each)}`);

    for (const element of document.querySelectorAll('html, body, body *')) {
      const { overflowX, fontFamily } = getComputedStyle(element);
      const mayScroll = ['auto', 'scroll'].includes(overflowX) || element.matches('html, body');
      // Source keeps its lines whole, in a box of its own.
      const isCode = fontFamily.includes('Mono');
      if (mayScroll && !isCode && element.scrollWidth > element.clientWidth + 1) {
        found.push(`${describe(element)} scrolls sideways`);
      }
      if (element.matches('main header button') && element.getBoundingClientRect().right > 900) {
        found.push(`${describe(element)} is pushed out`);
      }
    }
    return { view: /\w+/.exec(location.hash)[0], text: document.body.innerText, found };
  });
}
