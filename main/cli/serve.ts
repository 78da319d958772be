import { startEngine } from '../engine/engine';
import { damageNotices } from '../engine/recovery/offer';
import { systemClock } from '../platform/clock';
import { deferred } from '../platform/deferred';
import { CairnError } from '../platform/errors';
import type { Home } from '../platform/home';
import { releaseMemoryWhenIdle } from '../platform/idle-memory';
import { Lifetime } from '../platform/lifetime';
import { findEngine } from '../server/client/connect';
import type { StartReport } from '../server/client/launch';
import { startServer, type RunningServer } from '../server/server';
import { LOOPBACK } from '../server/wire';
import { printText, STOP_SIGNALS } from './terminal';

const CLOSE_TIMEOUT_MS = 15_000;

/** Runs the engine until a signal or `cairn stop`, then closes it and ends the process. */
export async function serve(home: Home, port: number | undefined): Promise<never> {
  for (let next = port; ;) {
    const { isRestart, usedPort } = await serveOnce(home, next);
    if (!isRestart) process.exit(0);
    next = usedPort;
  }
}

/** Resolves once the engine has closed: for good, or to restore a backup or replace a damaged database. */
async function serveOnce(home: Home, port: number | undefined) {
  const lifetime = new Lifetime();
  const ending = deferred();
  const outcome = { isRestart: true, usedPort: port };
  const onStop = (): void => {
    outcome.isRestart = false;
    ending.resolve();
  };
  for (const signal of STOP_SIGNALS) process.on(signal, onStop);

  try {
    const engine = lifetime.own(await startEngine(home));
    const { events, log, settings } = engine.platform;
    events.on('restart_needed', () => ending.resolve());
    // As under Electron: one task that fails in the background does not end all the others.
    process.removeAllListeners('unhandledRejection');
    process.on('unhandledRejection', (cause) => log.error('A background task failed', cause));
    const server = lifetime.own(await startServer(engine, { port, onStop }));
    outcome.usedPort = server.port;
    lifetime.defer(releaseMemoryWhenIdle(systemClock));
    tellStarter({});
    announce(server, settings.current.port, port);
    for (const problem of [...settings.problems, ...damageNotices(engine.platform)]) {
      console.error(problem);
    }
  } catch (thrown) {
    for (const signal of STOP_SIGNALS) process.off(signal, onStop);
    await lifetime.close();
    const error = CairnError.from(thrown);
    if (process.connected) tellStarter({ error: error.toBody() });
    else if (error.code === 'already_running') throw await sayingWhere(home, error);
    throw error.code === 'internal' ? thrown : error;
  }

  await ending.promise;
  const cancelTimeout = systemClock.after(CLOSE_TIMEOUT_MS, () => {
    console.error('Cairn took too long to close, and ends without waiting.');
    process.exit(1);
  });
  // A damaged database may fail to close, which must not stand in the way of its repair.
  await lifetime.close().catch((error) => {
    if (!outcome.isRestart) throw error;
  });
  cancelTimeout();
  for (const signal of STOP_SIGNALS) process.off(signal, onStop);
  return outcome;
}

/** The starter may have gone already, which changes nothing here. */
function tellStarter(report: StartReport): void {
  process.send?.(report, undefined, undefined, () => {});
}

function announce({ port, signInUrl }: RunningServer, usual: number, asked?: number): void {
  const hasMoved = asked === undefined && usual !== 0 && port !== usual;
  if (hasMoved) printText(`Port ${usual} is taken, so Cairn chose another.`);
  printText(`Cairn is listening on ${LOOPBACK}:${port}. To open it in a browser:\n${signInUrl}`);
}

async function sayingWhere(home: Home, error: CairnError): Promise<CairnError> {
  const running = await findEngine(home);
  if (!running) return error;
  const { port, pid } = running.info;
  return new CairnError(
    'already_running',
    `Cairn is already running for ${home.root}, on ${LOOPBACK}:${port} (process ${pid}).`,
    `End it with \`cairn stop\`, or open it in a browser:\n${running.signInUrl}`,
  );
}
