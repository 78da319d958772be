import { copyFileSync, existsSync, linkSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';

/**
 * Links installed packages, and all that they need but `unused`, into `dist/node_modules`, where the
 * built code looks first. Hard links take no more room, and outlast the packages' removal.
 */
export function keepPackages(names, projectRoot, unused = []) {
  const destination = join(projectRoot, 'dist/node_modules');
  const seen = new Set(unused);

  function keep(name, from) {
    const folder = !seen.has(name) && folderOf(name, from);
    if (!folder) return;
    seen.add(name);
    linkTree(folder, join(destination, name));
    const manifest = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    const needed = { ...manifest.dependencies, ...manifest.optionalDependencies };
    for (const each of Object.keys(needed)) keep(each, folder);
  }

  try {
    rmSync(destination, { recursive: true, force: true });
    for (const name of names) keep(name, projectRoot);
  } catch (error) {
    // Half a package would hide the whole one.
    rmSync(destination, { recursive: true, force: true });
    console.warn(`Cairn may have to search without its model: ${error.message}`);
  }
}

function folderOf(name, from) {
  const searched = createRequire(join(from, 'package.json')).resolve.paths(name) ?? [];
  return searched.map((modules) => join(modules, name)).find(existsSync);
}

function linkTree(from, to) {
  mkdirSync(to, { recursive: true });
  for (const entry of readdirSync(from, { withFileTypes: true })) {
    const [source, target] = [join(from, entry.name), join(to, entry.name)];
    if (entry.isDirectory()) linkTree(source, target);
    else if (entry.isFile()) linkOrCopy(source, target);
  }
}

function linkOrCopy(source, target) {
  try {
    linkSync(source, target);
  } catch {
    copyFileSync(source, target);
  }
}
