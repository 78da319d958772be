import { bashLanguages } from './bash';
import { cLanguages } from './c';
import { componentLanguages } from './components';
import { csharpLanguages } from './csharp';
import { javaLanguages } from './java';
import { goLanguages } from './go';
import { javascriptLanguages } from './javascript';
import { kotlinLanguages } from './kotlin';
import type { Language, ManifestLanguage } from './language';
import { phpLanguages } from './php';
import { pythonLanguages } from './python';
import { rubyLanguages } from './ruby';
import { rustLanguages } from './rust';
import { swiftLanguages } from './swift';

export const languages: readonly Language[] = [
  ...javascriptLanguages,
  ...pythonLanguages,
  ...cLanguages,
  ...rubyLanguages,
  ...swiftLanguages,
  ...bashLanguages,
  ...javaLanguages,
  ...csharpLanguages,
  ...kotlinLanguages,
  ...phpLanguages,
  ...goLanguages,
  ...rustLanguages,
  ...componentLanguages,
];

const manifests = languages.filter((language): language is ManifestLanguage => {
  return language.isManifest === true;
});

const byExtension = new Map(
  languages.flatMap((language) =>
    language.isManifest ? [] : language.extensions.map((ending) => [ending, language] as const),
  ),
);

const TEST_FOLDERS = /(^|\/)(tests|__tests__|__mocks__|e2e|testdata)\//i;

/** `path` is relative to the checkout, with `/`. */
export function languageOf(path: string): Language | undefined {
  const extension = path.slice(path.lastIndexOf('.')).toLowerCase();
  return byExtension.get(extension) ?? manifests.find(({ paths }) => paths.test(path));
}

export function isTestPath(path: string): boolean {
  const language = languageOf(path);
  if (!language || language.isManifest) return false;
  return TEST_FOLDERS.test(path) || (language.testPaths?.test(path) ?? false);
}
