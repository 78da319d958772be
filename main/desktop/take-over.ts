import { startEngine, type Engine } from '../engine/engine';
import { CairnError } from '../platform/errors';
import type { Home } from '../platform/home';
import { findEngine } from '../server/client/connect';

/** An agent's bridge may start another headless engine just as one stops. */
const ATTEMPTS = 5;

/**
 * Starts the engine here, first stopping a headless one that holds the home. Nothing is lost:
 * the token stays, watches resume, and agents' bridges reconnect by themselves.
 */
export async function takeOverHome(home: Home): Promise<Engine> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await startEngine(home);
    } catch (error) {
      const isHeld = error instanceof CairnError && error.code === 'already_running';
      if (!isHeld || attempt === ATTEMPTS) throw error;
    }
    await (await findEngine(home))?.stop();
  }
}
