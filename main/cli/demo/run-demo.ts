import { createShop } from '../../demo/repository';
import { OPENING } from '../../demo/scenario';
import { ENCORE } from '../../demo/scenes/encore';
import { stageFor, type Scene, type Stage } from '../../demo/stage';
import { systemClock, within } from '../../platform/clock';
import { messageOf } from '../../platform/errors';
import { Lifetime } from '../../platform/lifetime';
import { printText, STOP_SIGNALS } from '../terminal';
import { startHost } from './host';
import { createScratch } from './scratch';

const OPENING_PAUSE_MS = 1000;
const READING_PAUSE_MS = 4000;
const ENCORE_PAUSE_MS = 8000;

/** Plays the demo in a scratch home until a signal comes or its app quits, then deletes it all. */
export async function runDemo({ browser }: { browser?: boolean }): Promise<void> {
  let isOver = false;
  let end!: () => void;
  const over = new Promise<void>((resolve) => (end = resolve)).then(() => (isOver = true));
  for (const signal of STOP_SIGNALS) process.on(signal, end);

  async function play(scenes: Scene[], stage: Stage, pauseMs: number): Promise<void> {
    for (const scene of scenes) {
      await within(systemClock, pauseMs, over);
      if (isOver) return;
      printText(`  ${scene.view.padEnd(9)} ${scene.says}`);
      // The person may have changed or removed what a scene needs.
      const said = await scene
        .play(stage)
        .catch((error) => `That was cut short: ${messageOf(error)}`);
      if (!said || isOver) continue;
      printText(`${said.replace(/^/gm, `${''.padEnd(12)}│ `)}\n`);
      await within(systemClock, READING_PAUSE_MS, over);
    }
  }

  const lifetime = new Lifetime();
  try {
    const scratch = lifetime.own(createScratch());
    // A closed pipe or terminal ends the process without coming back here.
    process.on('exit', () => scratch.close());
    printText(
      "This is Cairn's demo: scripted agents, a made-up shop, and the real engine.\n" +
        `It touches none of your data. It lives in ${scratch.folder} until you press Ctrl+C.\n`,
    );
    const shop = await createShop(scratch.folder, systemClock.now());
    const { engine, hasWindow, ended } = lifetime.own(await startHost(scratch, !browser));
    void ended.then(end);
    const lead = hasWindow ? 'Its window is opening. It is also at' : 'Open it in a browser:';
    printText(`${lead}\n${engine.signInUrl}\n`);

    const stage = stageFor((name, input) => engine.invoke(name, input), shop);
    await play(OPENING, stage, OPENING_PAUSE_MS);
    if (!isOver) printText('\nEvery view now has something to show. One agent works on:\n');
    await play(ENCORE, stage, ENCORE_PAUSE_MS);
    if (!isOver) printText(`\nThe agents are done. Try editing a file in ${shop.root}.`);
    await over;
  } finally {
    await lifetime.close();
    for (const signal of STOP_SIGNALS) process.off(signal, end);
  }
  printText('The demo has ended, and its files are deleted.');
}
