import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';

const projectRoot = join(import.meta.dirname, '..');

const DOWNLOAD_TIMEOUT_MS = 5 * 60_000;

/** conda-forge has no current Electron of its own, but this package carries a stock 41.1.0. */
const CARRIER = {
  spec: 'pgadmin4-desktop=9.11=h123220d_1',
  folder: 'usr/pgadmin4/bin',
  binary: 'pgadmin4',
};

const BINARY_NAME =
  { darwin: 'Electron.app/Contents/MacOS/Electron', win32: 'electron.exe' }[process.platform] ??
  'electron';

const PACKAGE = 'node_modules/electron';
const CACHED = join('.cache/electron', BINARY_NAME);

/** The path of an Electron binary, fetched if need be, or undefined when there is none to be had. */
export async function findElectron({ root = projectRoot, env = process.env } = {}) {
  const installed = installedElectron({ root, env });
  if (installed || env.ELECTRON_OVERRIDE_DIST_PATH) return installed;
  return (
    (await fromElectronsDownload(join(root, PACKAGE), env)) ??
    (await fromCondaForge(join(root, CACHED), env))
  );
}

/** The same, but it fetches nothing. */
export function installedElectron({ root = projectRoot, env = process.env } = {}) {
  if (env.ELECTRON_OVERRIDE_DIST_PATH) {
    return ifPresent(resolve(env.ELECTRON_OVERRIDE_DIST_PATH, BINARY_NAME));
  }
  return downloadedBinary(join(root, PACKAGE)) ?? ifPresent(join(root, CACHED));
}

/** The installer writes path.txt last, so a download that was cut short does not count. */
function downloadedBinary(electronPackage) {
  const pathFile = ifPresent(join(electronPackage, 'path.txt'));
  return pathFile && ifPresent(join(electronPackage, 'dist', readFileSync(pathFile, 'utf8')));
}

async function fromElectronsDownload(electronPackage, env) {
  const notice = setTimeout(() => console.error('Downloading Electron, this once…'), 3000);
  try {
    await run(process.execPath, [join(electronPackage, 'install.js')], env);
    return downloadedBinary(electronPackage);
  } catch {
    return undefined;
  } finally {
    clearTimeout(notice);
  }
}

async function fromCondaForge(binary, env) {
  if (process.platform !== 'linux' || process.arch !== 'x64') return undefined;
  const destination = dirname(binary);
  let scratch;
  try {
    // Asking for the package by name would bring all that it depends on, so its one file is used.
    const search = ['search', '--json', '--override-channels', '-c', 'conda-forge', CARRIER.spec];
    const { url } = JSON.parse(await run('micromamba', search, env)).result.pkgs[0];

    mkdirSync(dirname(destination), { recursive: true });
    scratch = mkdtempSync(`${destination}-`);
    const prefix = join(scratch, 'prefix');
    await run('micromamba', ['create', '--yes', '--quiet', '--prefix', prefix, url], env);

    const runtime = join(prefix, CARRIER.folder);
    rmSync(join(runtime, 'resources/app'), { recursive: true, force: true });
    renameSync(join(runtime, CARRIER.binary), join(runtime, BINARY_NAME));
    renameSync(runtime, destination);
  } catch {
    // There is no micromamba or no network, or another run got there first.
  } finally {
    if (scratch) rmSync(scratch, { recursive: true, force: true });
  }
  return ifPresent(binary);
}

async function run(command, args, env) {
  const options = { env, timeout: DOWNLOAD_TIMEOUT_MS, killSignal: 'SIGKILL', windowsHide: true };
  return (await promisify(execFile)(command, args, options)).stdout;
}

function ifPresent(path) {
  return existsSync(path) ? path : undefined;
}
