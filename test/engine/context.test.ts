import { describe, expect, test } from 'vitest';
import { idsOf } from '../code/graph/answers';
import { committedProject, following } from '../history/support';
import { sessionIn } from '../sessions/hooked-session';
import { indexedProject } from '../support/engine';
import { commitAll, writeFiles } from '../support/scratch';

const SHOP = `
  //- shop/tokens.py
  class PasswordResetTokens:
      def is_current(self, user, token):
          """A password reset token ends when the user's email changes."""
          return token == hash((user.pk, user.password))
  //- shop/views.py
  from shop.tokens import PasswordResetTokens
  from shop.billing import charge
  def confirm(user, token):
      return PasswordResetTokens().is_current(user, token)
  def pay(order):
      return charge(order)
  //- shop/billing.py
  def charge(order):
      raise ValueError(f"the card of {order.name} was declined by its issuer")
  //- shop/geometry.py
  def valid(): pass
  def changes(): pass
  def commit(): pass
  //- web/cart.ts
  export function addUp(items) {
    return items.length;
  }
  //- tests/test_views.py
  from shop.views import confirm, pay
  def test_confirm(): confirm(1, 2)
  def test_pay_fails_for_a_declined_card(): pay(1)
  //- pytest.ini
  [pytest]
`;
const RESET = 'password reset tokens are still valid after the user changes their email';
const IS_CURRENT = 'shop/tokens.py:PasswordResetTokens.is_current';
const CHARGE = 'shop/billing.py:charge';
const TRACEBACK = `Traceback (most recent call last):
  File "/srv/app/shop/views.py", line 90, in pay
  File "/srv/venv/lib/python3.12/site-packages/maps/geometry.py", line 1, in valid
  File "C:\\app\\shop\\billing.py", line 70, in charge
KeyError: 4`;

async function shop() {
  const project = await indexedProject(SHOP);
  let sessions = 0;
  async function hooked(prompt: string) {
    const input = { event: 'prompt', agent: 'claude', session_id: `s${sessions++}`, prompt };
    const caller = { transport: 'http', cwd: project.root } as const;
    const { result } = await project.registry.call('run_hook', input, caller);
    return result.text.match(/(?<=^- )\S+/gm) ?? [];
  }
  return { ...project, hooked };
}

describe('the prompt hook', () => {
  test('gives the places that a prompt points at, and nothing for a remark', async () => {
    const { hooked, call } = await shop();
    const noise = (from: number) =>
      Array.from(
        { length: 2500 },
        (_, at) => `12:00:01 INFO worker ${from + at} took a job from the queue\n`,
      );
    const expected = [
      [RESET, [IS_CURRENT]],
      [TRACEBACK, [CHARGE, 'shop/views.py:pay']],
      [[...noise(0), TRACEBACK, '\n', ...noise(2500)].join(''), [CHARGE, 'shop/views.py:pay']],
      ['TypeError: no length\n    at addUp (/app/web/cart.ts:2:16)', ['web/cart.ts:addUp']],
      ['I get "the card of Ann was declined by its issuer"', [CHARGE]],
      ['  File "shop/billing.py", line 2, in since_removed', []],
      ['look at shop/billing.py:2', [CHARGE]],
      ['¿Por qué falla `charge` con tarjetas nuevas?', [CHARGE]],
      ['为什么addUp返回错误的数量', ['web/cart.ts:addUp']],
      ['Die Anmeldung geht seit gestern nicht mehr', []],
      [noise(0).join(''), []],
    ] as const;
    for (const [prompt, ids] of expected)
      expect(await hooked(prompt), prompt.slice(0, 80)).toEqual(ids);

    for (const prompt of ['thanks, now commit', 'is this valid?', 'any other changes?', '👍']) {
      const { symbols } = await call('get_context', { prompt });
      expect([await hooked(prompt), symbols], prompt).toEqual([[], []]);
    }
  });
});

describe('get_context', () => {
  test('gives the source of the best place, with its callers, notes and tests', async () => {
    const { call, text } = await shop();
    await call('remember', {
      text: 'Legal wants `is_current` left strict.',
      anchors: [IS_CURRENT],
    });
    const { symbols } = await call('get_context', { prompt: RESET });
    expect(symbols[0]).toMatchObject({
      id: IS_CURRENT,
      source: expect.stringContaining('hash((user.pk'),
      callers: [{ id: 'shop/views.py:confirm' }],
      memories: [{ summary: expect.stringContaining('Legal') }],
      test_files: ['tests/test_views.py'],
    });
    expect(symbols.filter(({ file_path }) => file_path === 'shop/geometry.py')).toEqual([]);

    for (const budget_tokens of [1, 40, 80, 120, 160, 200, 400]) {
      const answer = await call('get_context', { prompt: RESET, budget_tokens });
      expect(answer.text.length).toBeLessThanOrEqual(4 * budget_tokens);
    }
    expect(await text('get_context', { prompt: RESET })).toMatch(/^Stored data.*pytest.*hash\(/s);
    expect((await call('orient', { task: `fix: ${RESET}` })).blast_radius).toMatchObject({
      symbols: [IS_CURRENT],
      files: 2,
    });
  });

  test('finds what a like commit and a like session changed, though no word is shared', async () => {
    const code = (name: string, value: number) => `def ${name}():\n    return ${value}\n`;
    const root = committedProject({ 'a.py': code('alpha', 1), 'b.py': code('beta', 1) });
    writeFiles(root, { 'a.py': code('alpha', 2) });
    commitAll(root, 'Stop invoices from rounding twice');
    const project = await following(root);
    const session = sessionIn(project, 'earlier');
    await session.say('The thumbnails of avatars are blurry');
    await session.edit('b.py', code('beta', 2));
    await session.answer();

    const places = (prompt: string) => async () =>
      (await project.call('get_context', { prompt })).symbols
        .map(({ id, reason }) => `${id} ${reason}`)
        .join();
    await expect
      .poll(places('invoices are rounded twice again'))
      .toMatch(/^a.py:alpha like commit \w+$/);
    await expect
      .poll(places('avatar thumbnails look blurry'))
      .toBe('b.py:beta like session earlier, turn 1');
  });

  test('cuts a long function to the lines that the task is about', async () => {
    const filler = (name: string) =>
      Array.from({ length: 300 }, (_, at) => `    ${name}${at} = ${at}\n`).join('');
    const { call } = await indexedProject({
      'a.py': `def settle():\n${filler('a')}    rounding = invoice.currency\n${filler('b')}`,
    });
    const [place] = (await call('get_context', { prompt: 'invoice currency rounding' })).symbols;
    expect(place.source.split('\n')[302 - place.source_start_line]).toContain('invoice.currency');
    expect(place.source_end_line).toBeLessThan(place.end_line);
  });
});

test('find_code reads a report to its end, and a test that it mentions brings no tests', async () => {
  const { call } = await shop();
  const story = Array.from({ length: 80 }, (_, at) => `word${'abcdefgh'[at % 8]}${at}`).join(' ');
  const query = `Our test of the release fails\n${story}\nThe card was declined by the issuer.`;
  expect(idsOf((await call('find_code', { query })).results)[0]).toBe(CHARGE);
  const asked = await call('find_code', { query: 'tests for a declined card' });
  expect(asked.results[0].file_path).toBe('tests/test_views.py');
  const within = await call('find_code', { query, file_path: 'tests' });
  expect(new Set(within.results.map(({ file_path }) => file_path))).toEqual(
    new Set(['tests/test_views.py']),
  );
});
