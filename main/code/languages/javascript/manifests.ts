import { parse, printParseErrorCode, type ParseError } from 'jsonc-parser';
import { Lines } from '../../extraction/lines';
import type { Problem } from '../../extraction/facts';
import type { ManifestFacts, ManifestLanguage } from '../language';
import { objectIn, stringsIn } from '../../../platform/json';

export const PACKAGE_KEY = 'npm-package:';

/** A target in `exports` or `imports`: a path, a list to try, or a map of subpaths or conditions. */
export type PackageTarget = string | null | PackageTarget[] | { [key: string]: PackageTarget };

export interface PackageManifest {
  /** `source`, `module`, `main` and `types`, in that order. */
  entries: string[];
  exports?: PackageTarget;
  imports?: PackageTarget;
  dependencies: string[];
}

export interface CompilerManifest {
  extends: string[];
  references: string[];
  baseUrl?: string;
  outDir?: string;
  rootDir?: string;
  paths?: Record<string, string[]>;
}

export const manifestLanguages: ManifestLanguage[] = [
  {
    id: 'package.json',
    family: 'javascript',
    isManifest: true,
    paths: /(^|\/)package\.json$/,
    read(text: string): ManifestFacts {
      const { json, problems } = readJson(text);
      const groups = [
        'dependencies',
        'devDependencies',
        'peerDependencies',
        'optionalDependencies',
      ];
      const manifest: PackageManifest = {
        entries: stringsIn([json.source, json.module, json.main, json.types, json.typings]),
        exports: json.exports as PackageTarget,
        imports: json.imports as PackageTarget,
        dependencies: groups.flatMap((group) => Object.keys(objectIn(json[group]))),
      };
      const provides = stringsIn(json.name).map((name) => PACKAGE_KEY + name);
      return { manifest, provides, problems };
    },
  },
  {
    id: 'tsconfig.json',
    family: 'javascript',
    isManifest: true,
    // Shared settings are often kept as, say, `packages/tsconfig/base.json`.
    paths: /(^|\/)([^/]*[tj]sconfig[^/]*|[^/]*(tsconfig|typescript)[^/]*\/[^/]*)\.json$/,
    read(text: string): ManifestFacts {
      const { json, problems } = readJson(text);
      const options = objectIn(json.compilerOptions);
      const references: unknown[] = Array.isArray(json.references) ? json.references : [];
      const paths = Object.entries(objectIn(options.paths)).map(([pattern, targets]) => {
        return [pattern, stringsIn(targets)] as const;
      });
      const manifest: CompilerManifest = {
        extends: stringsIn(json.extends),
        references: references.flatMap((reference) => stringsIn(objectIn(reference).path)),
        baseUrl: stringsIn(options.baseUrl)[0],
        outDir: stringsIn(options.outDir)[0],
        rootDir: stringsIn(options.rootDir)[0],
        paths: options.paths ? Object.fromEntries(paths) : undefined,
      };
      return { manifest, problems };
    },
  },
];

/** Whatever can be read of a broken file is still used. */
function readJson(text: string): { json: Record<string, unknown>; problems: Problem[] } {
  const errors: ParseError[] = [];
  const json = objectIn(parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true }));
  const problems = errors.slice(0, 1).map(({ error, offset }) => ({
    line: new Lines(text).at(offset),
    message: `Invalid JSON: ${printParseErrorCode(error)}`,
  }));
  return { json, problems };
}
