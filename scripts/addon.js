import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { renameSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';

const run = promisify(execFile);
const require = createRequire(import.meta.url);

const sourceFolder = join(import.meta.dirname, '../native/addon');
const buildFolder = join(import.meta.dirname, '../native/build');

const COMPILE_TIMEOUT_MS = 5 * 60_000;
const FLAGS = [
  '-std=gnu11',
  '-O3',
  '-DNDEBUG',
  '-DTREE_SITTER_HIDE_SYMBOLS',
  '-Werror=implicit-function-declaration',
  '-fPIC',
  '-pthread',
  '-fvisibility=hidden',
  '-fno-strict-aliasing',
  ...(process.platform === 'darwin' ? ['-bundle', '-undefined', 'dynamic_lookup'] : ['-shared']),
];

/**
 * Compiles the parse kernel's addon, unless it is up to date. It never throws: without the addon
 * Cairn parses with WebAssembly. Returns whether the addon is there.
 */
export async function buildAddon({ folder = buildFolder, compiler = process.env.CC || 'cc' } = {}) {
  // There an addon links against its host by name, so no one build serves both Node and Electron.
  if (process.platform === 'win32') return false;

  const addon = join(folder, `kernel-${process.platform}-${process.arch}.node`);
  const stamp = `${addon}.sha256`;
  const draft = `${addon}.${process.pid}.node`;
  try {
    const digest = digestOfInputs();
    if (existsSync(addon) && existsSync(stamp) && readFileSync(stamp, 'utf8') === digest) {
      return true;
    }
    mkdirSync(folder, { recursive: true });
    await compile(compiler, draft);
    await run(process.execPath, ['--eval', 'require(process.argv[1])', draft]);
    renameSync(draft, addon);
    writeFileSync(stamp, digest);
    return true;
  } catch (error) {
    // An addon from older sources may fill the array differently.
    for (const path of [draft, addon].filter(existsSync)) rmSync(path);
    const reason = reasonFor(error);
    console.warn(`Cairn will parse with WebAssembly: its faster addon did not build (${reason}).`);
    return false;
  }
}

function reasonFor(error) {
  if (error.code === 'ENOENT') return `${error.path} was not found`;
  if (error.code === 'MODULE_NOT_FOUND') return "tree-sitter's optional sources are not installed";
  return error.stderr?.trim() || error.message;
}

function compile(compiler, output) {
  const core = dirname(require.resolve('tree-sitter-core/package.json'));
  const library = join(core, 'vendor/tree-sitter/lib');
  const headers = require('node-api-headers').include_dir;
  const includes = [join(library, 'include'), join(library, 'src'), headers];
  const source = join(sourceFolder, 'binding.c');
  // CC may hold a wrapper or options, as in `ccache cc`.
  const [command, ...options] = existsSync(compiler) ? [compiler] : compiler.trim().split(/\s+/);
  const paths = [...includes.map((path) => `-I${path}`), source, '-o', output];
  return run(command, [...options, ...FLAGS, ...paths], { timeout: COMPILE_TIMEOUT_MS });
}

function digestOfInputs() {
  const hash = createHash('sha256');
  hash.update(`${require('tree-sitter-core/package.json').version} ${FLAGS.join(' ')}`);
  for (const name of readdirSync(sourceFolder).sort()) {
    hash.update(readFileSync(join(sourceFolder, name)));
  }
  return hash.digest('hex');
}
