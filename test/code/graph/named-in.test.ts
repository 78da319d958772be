import { expect, test } from 'vitest';
import { indexedProject } from '../../support/engine';

test('a word names a symbol only where it is not used as a plain word', async () => {
  const names = ['a', 'signature', 'size', 'close', 'login', 'verify_token'];
  const { call } = await indexedProject({
    'app.py': names.map((name) => `def ${name}():\n    pass\n`).join(''),
  });
  const expected = {
    'Write a function that adds a size': [],
    'Change the signature of verify_token': ['verify_token'],
    'What is the size of the bundle?': [],
    'Why does login fail?': ['login'],
    'Who calls the close method, or `a`?': ['close', 'a'],
  };
  for (const [prompt, named] of Object.entries(expected)) {
    const { symbols } = await call('get_context', { prompt });
    expect(
      symbols.map(({ name }) => name),
      prompt,
    ).toEqual(named);
  }
});
