import { expect, test } from 'vitest';
import { indexedProject, testEngine } from '../support/engine';

const FILES = {
  'tax.py': `def rate():\n    return 0.2\n${'# A long note.\n'.repeat(200)}`,
  'cart.py': 'from tax import rate\n\ndef total(net):\n    return net * rate()\n',
};

test("agents' calls are counted, each file once, and the estimate follows its formula", async () => {
  const engine = await indexedProject(FILES);
  const ask = async (name, input, transport = 'mcp') =>
    (await engine.registry.call(name, input, { transport, readsText: true })).toText();
  const answers = [
    await ask('find_symbol', { name: 'rate', agent_id: 'a' }),
    await ask('get_symbol_context', { symbol: 'rate', agent_id: 'a' }),
    await ask('find_symbol', { name: 'total' }, 'http'),
  ];
  await expect(ask('get_impact', { symbol: 'absent', agent_id: 'b' })).rejects.toThrow();
  await ask('find_symbol', { name: 'rate' }, 'window');
  await engine.close();

  const restarted = await testEngine({ home: engine.home });
  const report = await restarted.call('get_value_report');
  const fileCharacters = Object.values(FILES).join('').length;
  expect(report).toMatchObject({
    calls: 4,
    files_referred: 2,
    file_characters: fileCharacters,
    estimated_tokens_avoided: Math.round((fileCharacters - answers.join('').length) / 4),
    estimate: true,
  });
  expect(report.by_tool[0]).toMatchObject({ name: 'find_symbol', calls: 2, facts: 2 });
  expect(report.by_agent.map(({ name }) => name)).toEqual(['a', '', 'b']);
  expect(await restarted.text('get_value_report')).toMatch(/an estimate: .* four characters/);

  await restarted.call('remove_repository', { repo_id: engine.root, forget: true });
  expect(await restarted.call('get_value_report')).toMatchObject({ calls: 0, files_referred: 0 });
});
