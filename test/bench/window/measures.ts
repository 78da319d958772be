import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'playwright';

const PAN_FRAMES = 40;
const SETTLE_MS = 1500;
export const IDLE_MS = 1000;

/** From a change of address to the frame after the view has its data, and any map its drawing. */
export function timeToShow(page: Page, address: string): Promise<number> {
  return page.evaluate(async (hash) => {
    const { prototype } = CanvasRenderingContext2D;
    const { fillRect } = prototype;
    let isDrawn = !hash.startsWith('#/map');
    prototype.fillRect = function (...box) {
      isDrawn = true;
      fillRect.apply(this, box);
    };
    const before = document.querySelector('h1');
    const isShown = () =>
      isDrawn &&
      ![null, before].includes(document.querySelector('h1')) &&
      !document.querySelector('[role=status][aria-label=Loading]');

    const start = performance.now();
    location.hash = hash;
    // A window that has stopped drawing gives no frames at all.
    const patience = new Promise((resolve) => setTimeout(resolve, 60_001));
    do await Promise.race([new Promise(requestAnimationFrame), patience]);
    while (!isShown() && performance.now() - start < 60_000);
    if (performance.now() - start >= 60_000) throw new Error(`${hash} was not shown in a minute.`);
    await new Promise((resolve) => setTimeout(resolve));
    prototype.fillRect = fillRect;
    return performance.now() - start;
  }, address);
}

/** Drags the Map, a step for each frame. Gives the processor time of all script in each. */
export async function scriptWhilePanning(page: Page): Promise<number[]> {
  await sleep(SETTLE_MS);
  const devTools = await page.context().newCDPSession(page);
  await devTools.send('Performance.enable', { timeDomain: 'threadTicks' });
  async function scriptSoFar() {
    const { metrics } = await devTools.send('Performance.getMetrics');
    return metrics.find(({ name }) => name === 'ScriptDuration').value * 1000;
  }

  const { x, y, width, height } = await page.getByRole('application').boundingBox();
  const [left, top] = [x + width / 2, y + height / 2];
  await page.mouse.move(left, top);
  await page.mouse.down();
  const times = [];
  for (let frame = 1; frame <= PAN_FRAMES; frame++) {
    const before = await scriptSoFar();
    const angle = (2 * Math.PI * frame) / PAN_FRAMES;
    await page.mouse.move(left + 200 * Math.sin(angle), top + 100 * (1 - Math.cos(angle)));
    await page.evaluate(() => new Promise(requestAnimationFrame));
    times.push((await scriptSoFar()) - before);
  }
  await page.mouse.up();
  await devTools.detach();
  return times;
}

/** A screencast gets a frame whenever the window draws one. */
export async function framesWhileIdle(page: Page, address: string): Promise<number> {
  const devTools = await page.context().newCDPSession(page);
  let frames = 0;
  devTools.on('Page.screencastFrame', ({ sessionId }) => {
    frames += 1;
    devTools.send('Page.screencastFrameAck', { sessionId }).catch(() => {});
  });
  await devTools.send('Page.startScreencast', { maxWidth: 100 });
  await timeToShow(page, address);
  await sleep(SETTLE_MS);
  if (frames === 0) throw new Error(`The screencast did not see ${address} being drawn.`);
  const before = frames;
  await sleep(IDLE_MS);
  await devTools.detach();
  return frames - before;
}
