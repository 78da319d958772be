import { declareImport } from '../packages';
import type { Draft } from '../../extraction/drafts';
import type { FileReader, Visitors } from '../../extraction/file-reader';
import { words, type ModuleTarget, type Project } from '../language';
import { nearestTo } from '../paths';

/** SwiftPM makes a module of each folder in `Sources` and `Tests`. */
const TARGET_FOLDER = /^(?:.*?\/)??(?:Sources|Tests|Plugins)\/([^/]+)(?=\/)/;
/** Only a project file knows the targets of other files, so they are taken for one module. */
const LOOSE_FILES = 'swift:';

const SYSTEM_MODULES = words(`
  Swift Foundation FoundationNetworking Dispatch Darwin Glibc UIKit AppKit SwiftUI Combine CoreData
  CoreGraphics Security XCTest Testing PackageDescription os
`);

export const moduleVisitors: Visitors = {
  import_declaration(file, node) {
    const { tree } = file;
    const [name = ''] = tree.text(tree.childOfType(node, 'identifier')).split('.');
    const module: Draft = file.use('imports', ['module', name], node);
    if (!SYSTEM_MODULES.has(name)) (file.module.opens ??= []).push(module);
    // A module and its main type often share a name, and then the type is meant.
    declareImport(file, moduleName(name), module);
  },
};

/** What an imported module is bound as. */
export function moduleName(name: string): string {
  return `module ${name}`;
}

export function joinModule(file: FileReader): void {
  const name = TARGET_FOLDER.exec(file.path)?.[1];
  file.module.package = packageOf(file.path);
  if (name !== undefined) file.provides.push(targetKey(name));
}

export function locateModule(name: string, from: string, project: Project): ModuleTarget {
  const target = nearestTo(from, project.providers(targetKey(name)));
  if (target !== undefined) return { package: packageOf(target) };
  const mayBeLoose = !SYSTEM_MODULES.has(name) && project.hasKey(LOOSE_FILES);
  return mayBeLoose ? { package: LOOSE_FILES } : 'external';
}

function packageOf(path: string): string {
  const isManifest = /(^|\/)Package(@[^/]*)?\.swift$/.test(path);
  return LOOSE_FILES + (isManifest ? path : (TARGET_FOLDER.exec(path)?.[0] ?? ''));
}

function targetKey(name: string): string {
  return `swift-target:${name}`;
}
