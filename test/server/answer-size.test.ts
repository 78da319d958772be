import { expect, test } from 'vitest';
import { DEFAULT_ANSWER_CHARS } from '../../main/server/mcp/answer-size';
import { indexedProject } from '../support/engine';
import { writeFiles } from '../support/scratch';

/** Enough that any list without a limit would pass the budget. */
const MANY = 60;
const WORDS = 'because the nightly export of invoices to the ledger needs a kettle '.repeat(4);

/** A value for each argument that a reading tool needs. */
const ARGUMENTS = {
  ...{ symbol: 'brew', name: 'brew', process: 'brew', source: 'pour_1', target: 'brew' },
  ...{ file_path: 'tea.py', path: 'tea.py', touched: ['brew'], relation: 'callers' },
  ...{
    query: 'export of invoices',
    prompt: 'Export invoices in `brew`',
    task: 'Fix `brew` export',
  },
  ...{ agent_id: 'agent-0', escalation_id: 'esc-1', since: '1d ago' },
};

const OFTEN_NEEDED = ['symbol', 'process', 'intent'];

async function crowdedProject() {
  const numbers = Array.from({ length: MANY }, (_, n) => n);
  const callers = numbers.map((n) => `def pour_${n}():\n    brew()\n`).join('\n');
  const tea = (n: number) => ({ 'tea.py': `def brew():\n    return "${WORDS} ${n}"\n` });
  const project = await indexedProject({
    ...tea(0),
    'cups.py': `from tea import brew\n${callers}`,
  });
  const { call, root } = project;
  for (const n of numbers) {
    const agent_id = `agent-${n}`;
    const text = `Batch ${n} of \`brew\` must wait ${n} seconds, ${WORDS}.`;
    const work = { agent_id, touched: ['brew'], assignment: text };
    await call('remember', { text });
    await call('record_experience', {
      ...{ task_type: 'bug', outcome: 'success', description: text },
      ...{
        lessons: [`Run the export test of batch ${n} after changing \`brew\`.`],
        tags: ['export'],
      },
    });
    await call('fleet_add_task', { title: text, for: 'agent-0' });
    await call('fleet_lock', { agent_id, resource: `${WORDS.slice(0, 150)}/${n}.py` });
    await call('fleet_alert', { agent_id, text });
    await call('fleet_publish_intent', { ...work, intent: 'refactor/change_signature' });
    if (n % 4 > 0) continue;
    writeFiles(root, tea(n % 8 === 0 ? 0 : n));
    await call('fleet_record_episode', { ...work, intent: 'refactor/change_signature' });
  }
  return project;
}

test('in a crowded repository each default answer fits without being cut', async () => {
  const { registry, text } = await crowdedProject();
  const reading = registry.operations.filter(
    ({ audience, effect, name }) =>
      audience !== 'window' && (effect === 'reads' || /^fleet_(br|pub|rec)|^consol/.test(name)),
  );
  const given = { ...ARGUMENTS, intent: 'cleanup/dead_code' };
  const sizes = {};
  for (const { name, input } of reading) {
    const fields = Object.entries(input.shape);
    const needed = fields.filter(
      ([key, field]) => OFTEN_NEEDED.includes(key) || !field.safeParse(undefined).success,
    );
    if (needed.some(([field]) => !(field in given))) continue;
    const values = Object.fromEntries(needed.map(([field]) => [field, given[field]]));
    const answer = registry.call(name, values, { transport: 'mcp', readsText: true });
    sizes[name] = await answer.then(
      (each) => each.toText().length,
      (error) => error.code,
    );
  }

  const answered = Object.entries(sizes).filter(([, size]) => typeof size === 'number');
  expect(answered.length).toBeGreaterThan(40);
  expect(answered.filter(([, size]) => size > DEFAULT_ANSWER_CHARS)).toEqual([]);
  expect(await text('recall', { query: 'export of invoices', source: 'brain' })).toMatch(
    `of ${MANY}. For more, pass offset`,
  );
});
