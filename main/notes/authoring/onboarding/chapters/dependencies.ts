import { counted, series } from '../../../../platform/wording';
import type { Manifest } from '../manifests';
import type { Survey } from '../survey';
import { code, section, type Chapter } from './writing';

const MANIFESTS_IN_FULL = 6;
/** Shared among the manifests, so that a monorepo's chapter stays one chunk. */
const NAMES_SHOWN = 100;

export function dependencies({ name, manifests }: Survey): Chapter {
  const distinct = (kind: 'runtime' | 'development'): string[] => [
    ...new Set(manifests.flatMap((manifest) => manifest[kind] ?? []).map(packageNameOf)),
  ];
  const runtime = distinct('runtime');
  const inFull = manifests.slice(0, MANIFESTS_IN_FULL);
  const most = Math.floor(NAMES_SHOWN / Math.max(2, inFull.length));
  const others = manifests.slice(MANIFESTS_IN_FULL).map(({ path, runtime = [] }) => {
    return `${code(path)}: ${series(runtime.map(packageNameOf), 4) || 'nothing to run'}`;
  });
  return {
    summary:
      manifests.length === 0
        ? `No manifest was found in ${name}, so it declares no dependencies.`
        : `${name} declares ${counted(runtime.length, 'dependency', 'dependencies')} to run` +
          `${runtime.length > 0 ? ` (${series(runtime, 5)})` : ''}, ` +
          `and ${distinct('development').length} for development.`,
    sections: [
      ...inFull.flatMap((manifest) => section(manifest.path, manifestLines(manifest, most))),
      ...section('Other manifests', others),
    ],
  };
}

function manifestLines(manifest: Manifest, most: number): string[] {
  if (manifest.isBroken) return ['It cannot be parsed.'];
  const line = (label: string, items: string[] = []): string[] =>
    items.length > 0 ? [`${label}: ${series([...new Set(items)].map(code), most)}`] : [];
  return [
    ...line('Package', manifest.name ? [manifest.name] : []),
    ...line('Requires', manifest.requires),
    ...line('To run', manifest.runtime),
    ...line('Optional', manifest.optional),
    ...line('For development', manifest.development),
  ];
}

function packageNameOf(requirement: string): string {
  return requirement.split(/[\s<>=!~;[]/, 1)[0]!;
}
