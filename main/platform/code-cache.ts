import { readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Script } from 'node:vm';

type Module = { exports: unknown };
type Wrapper = (module: Module, require: (name: string) => unknown, moduleUrl: string) => void;

/** V8 reads only the bytecode of its own version. */
const CACHE_ENDING = `.${process.versions.v8}-${process.arch}.cache`;

/**
 * Runs a bundled program from the bytecode that the build left beside it, or else from its source.
 * Node's own cache would do, but Node 20 has none, and it is empty on a first start.
 */
export function runProgram(folder: string, name: string): void {
  const modules = new Map<string, Module>();
  const requireInstalled = createRequire(join(folder, name));
  const require = (wanted: string): unknown =>
    wanted.startsWith('./') ? load(join(folder, wanted)) : requireInstalled(wanted);

  function load(path: string): unknown {
    let module = modules.get(path);
    if (!module) {
      modules.set(path, (module = { exports: {} }));
      const run = scriptAt(path, cacheOf(path)).runInThisContext() as Wrapper;
      run(module, require, pathToFileURL(path).href);
    }
    return module.exports;
  }
  load(join(folder, name));
}

/** Compiles every function of every file in the folder, for the Node or Electron that runs this. */
export async function writeCodeCaches(folder: string): Promise<void> {
  const { setFlagsFromString } = await import('node:v8');
  for (const name of readdirSync(folder).filter((each) => each.endsWith('.js'))) {
    const path = join(folder, name);
    setFlagsFromString('--no-lazy');
    const script = scriptAt(path);
    // A cache is accepted only under the flags with which it was written.
    setFlagsFromString('--lazy');
    // V8 trusts what it reads, so it must never find half a file.
    const draft = `${path}.${process.pid}.draft`;
    writeFileSync(draft, script.createCachedData());
    renameSync(draft, path + CACHE_ENDING);
  }
}

function scriptAt(path: string, cachedData?: Buffer): Script {
  // The name goes into the cache, which may be run on another machine.
  const filename = `dist/code/${basename(path)}`;
  return new Script(readFileSync(path, 'utf8'), { filename, cachedData });
}

function cacheOf(path: string): Buffer | undefined {
  try {
    return readFileSync(path + CACHE_ENDING);
  } catch {
    return undefined;
  }
}
