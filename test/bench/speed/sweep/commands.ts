import { join } from 'node:path';
import { timeOf } from '../../report';
import type { Trial } from '../../trial';
import type { Subject, Times } from './sweep';

/** From start to exit. What starts or stops an engine is timed by `speed/start`. */
export async function timeCommands(trial: Trial, { file, name, task }: Subject, runs: number) {
  const symbol = `${file}:${name}`;
  const commands = (run: number) => [
    ['--version'],
    ['status'],
    ['index'],
    ['find', task],
    ...['callers', 'refs', 'impact', 'replay', 'why'].map((command) => [command, symbol]),
    ['check'],
    ['remember', `Export ${run} runs at night.`],
    ['recall', 'export'],
    ['sessions', 'list'],
    ['team', 'lint'],
    ['fleet', 'status'],
    ['connect', 'claude'],
    ['doctor'],
    ['disconnect', 'claude'],
    ['backup', join(trial.sandbox.home, `backup-${run}`)],
    ['completions', 'bash'],
  ];
  const times: Times = {};
  for (let run = 0; run <= runs; run++) {
    for (const words of commands(run)) {
      // `check` and `doctor` end with 1 for what they find, and print no error.
      const ran = () => trial.run(words).catch((error) => error.stderr && Promise.reject(error));
      (times[words[0]] ??= []).push(await timeOf(ran));
    }
  }
  return times;
}
