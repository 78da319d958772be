import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { packageRoot } from '../../native/package-root';
import { systemClock } from '../../main/platform/clock';
import { locateHome } from '../../main/platform/home';
import { DEFAULT_MODEL } from '../../main/platform/settings/schema';
import { ensureDownloaded } from '../../main/search/embedding/download';
import { HubModel } from '../../main/search/embedding/hub';
import { scratchFolder } from './scratch';

export const MODELS = join(packageRoot, '.cache', 'models');

/** The folder of the real model, which is downloaded the first time that any test needs it. */
export async function realModel() {
  const folder = join(MODELS, DEFAULT_MODEL);
  const hub = new HubModel(DEFAULT_MODEL, systemClock, new AbortController().signal);
  await ensureDownloaded(hub, folder, () => {});
  return folder;
}

export function setEnvironment(name: string, value: string) {
  vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
}

/** A home whose engine uses the model that its settings name. By default it must download it. */
export function homeWithModel(settings = {}, models = undefined) {
  setEnvironment('CAIRN_EMBEDDING_MODEL', '');
  const home = locateHome({ CAIRN_HOME: scratchFolder(), CAIRN_MODELS: models });
  writeFileSync(home.settings, JSON.stringify(settings));
  return home;
}

/** Indexes a folder, and waits for the job's last stage. */
export async function indexWholly(engine, path: string, options = {}) {
  const { job_id } = await engine.call('index_directory', { path, ...options });
  const job = () => engine.call('check_job_status', { job_id });
  await vi.waitUntil(async () => (await job()).finished_at, { timeout: 55_000, interval: 20 });
  return job();
}
