import { bashLanguages } from './bash';
import { cLanguages } from './c';
import { componentLanguages } from './components';
import { csharpLanguages } from './csharp';
import { dartLanguages } from './dart';
import { javaLanguages } from './java';
import { goLanguages } from './go';
import { javascriptLanguages } from './javascript';
import { kotlinLanguages } from './kotlin';
import type { Language, ManifestLanguage, SourceLanguage } from './language';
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
  ...dartLanguages,
  ...componentLanguages,
];

const manifests = languages.filter((language): language is ManifestLanguage => {
  return language.isManifest === true;
});

const sources = languages.filter((language): language is SourceLanguage => !language.isManifest);
const byId = new Map(sources.map((language) => [language.id, language]));
const byExtension = new Map(
  sources.flatMap((language) => language.extensions.map((ending) => [ending, language] as const)),
);

/** Not any word will do, as `ab_tests` and `lab_tests` are an application's own code. */
const TEST_LEVEL = '(unit|integration|functional|acceptance|system|smoke|regression|e2e|ui)';
const TEST_FOLDERS = new RegExp(
  `(^|/)(tests|__tests__|__mocks__|e2e|testdata|${TEST_LEVEL}[-_]?tests?|tests?[-_]${TEST_LEVEL})/`,
  'i',
);
const SHEBANG = /^#! ?(?:\S*\/)?(?:env +(?:(?:-\S+|\w+=\S*) +)*)?(\S+)/;

/** `path` is relative to the checkout, with `/`. Given its text, a script is known by its `#!`. */
export function languageOf(path: string, text = ''): Language | undefined {
  const name = path.slice(path.lastIndexOf('/') + 1);
  const extension = name.slice(name.lastIndexOf('.')).toLowerCase();
  const named = byExtension.get(extension) ?? manifests.find(({ paths }) => paths.test(path));
  if (named) return named;
  const program = SHEBANG.exec(text)?.[1] ?? '';
  return sources.find((each) => each.fileNames?.test(name) || each.interpreters?.test(program));
}

/** Undefined for the id of a format of text. */
export function languageWithId(id: string | undefined): SourceLanguage | undefined {
  return byId.get(id ?? '');
}

/** The language that the setting `file_languages` gives a file. The longest ending decides. */
export function mappedLanguageOf(path: string, mappings: readonly string[]): string | undefined {
  const fitting = mappings
    .map((mapping) => mapping.split('=').map((side) => side.trim()))
    .filter(([ending = '']) => path.toLowerCase().endsWith(ending.toLowerCase()));
  return fitting.sort(([a = ''], [b = '']) => b.length - a.length)[0]?.[1];
}

export function isTestPath(path: string, language = languageOf(path)): boolean {
  if (TEST_FOLDERS.test(path)) return true;
  return Boolean(language && !language.isManifest && language.testPaths?.test(path));
}
