import { onTestFinished } from 'vitest';
import { startEngine } from '../../main/engine/engine';
import { scratchHome, scratchProject } from './scratch';

/** A real engine in a scratch home, closed when the test ends. */
export async function testEngine({ home = scratchHome(), clock = undefined } = {}) {
  const engine = await startEngine(home, clock);
  onTestFinished(() => engine.close());
  const answer = (name, input) => engine.registry.call(name, input, { transport: 'internal' });
  return {
    ...engine,
    home,
    call: async (name: string, input = {}) => (await answer(name, input)).result,
    text: async (name: string, input = {}) => (await answer(name, input)).toText(),
  };
}

/** An engine that has indexed, and watches, a project of these files. */
export async function indexedProject(files: Parameters<typeof scratchProject>[0]) {
  const root = scratchProject(files);
  const engine = await testEngine();
  await engine.call('index_directory', { path: root, wait: true });
  return { ...engine, root };
}
