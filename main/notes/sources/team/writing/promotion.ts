import { existsSync, readFileSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { CairnError } from '../../../../platform/errors';
import { fieldOf, stringsOf, type Fields } from '../../../../platform/front-matter';
import { canonical } from '../../../../platform/paths';
import { decodeText } from '../../../../platform/text';
import { summaryOf } from '../../../outline';
import { withWikilinks } from '../../../wikilinks';
import { slugOf } from '../../brain/memories/inference';
import { frontMatterOf, type Entry, type EntryType } from '../store/entry';
import type { BrainView } from '../../brain/view';
import type { Snapshot } from '../store/snapshot';

/** A memory of one person's, from the brain or from a file. */
export interface PersonalMemory {
  /** Its id, or its file. */
  id: string;
  name?: string;
  description?: string;
  type: string;
  body: string;
}

const ABOUT_A_PERSON = ['user', 'preference'];
const MAX_BYTES = 256 * 1024;

/** Any other type describes how some part works. */
const TEAM_TYPES = new Map<string, EntryType>([
  ['gotcha', 'gotcha'],
  ['feedback', 'gotcha'],
  ['decision', 'decision'],
  ['project', 'decision'],
]);

const PRIVATE = '(a private note)';
const FILE_LINK = /\[[^[\]\n]*\]\(<?(?!https?:)([^()<>#\n]+\.md)[^()\n]*\)/g;
const MEMORY_ID = /`?(?<![\w/.-])((?:global:)?(?:memory|chunks|wiki)\/[^\s`]+?\.md)\b`?/g;

/** Even the name of a personal memory may tell what its owner would not. */
export function withoutPrivateLinks(text: string, store: Snapshot, project: string): string {
  const unlessShared = (whole: string, path: string): string =>
    existsSync(join(project, path)) ? whole : PRIVATE;
  return withWikilinks(text, (link) => (store.entry(link)?.name === link ? undefined : PRIVATE))
    .replace(FILE_LINK, unlessShared)
    .replace(MEMORY_ID, unlessShared);
}

/** `clean` takes out what may not be shared, before a name or a description is made from it. */
export function promoted(
  memory: PersonalMemory,
  clean: (text: string) => string,
): Omit<Entry, 'path'> {
  if (ABOUT_A_PERSON.includes(memory.type)) {
    throw new CairnError(
      'refused',
      `A memory of the type "${memory.type}" is about a person, and is never promoted.`,
      'If it holds a fact about the project, write that as a new entry.',
    );
  }
  const body = clean(memory.body).trim();
  return {
    name: memory.name ?? slugOf(spelledOut(body.replaceAll(PRIVATE, ''))),
    description: clean(memory.description ?? summaryOf(body)),
    type: TEAM_TYPES.get(memory.type) ?? 'subsystem',
    body,
  };
}

/** A file's name has no place for the signs that tell C# and C++ from C. */
export function spelledOut(name: string): string {
  return name.replace(/(?<=\b[a-z])#/gi, 'sharp').replace(/(?<=[a-z])\+\+/gi, 'pp');
}

export function brainMemory(view: BrainView, id: string): PersonalMemory {
  const document = view.require(id);
  const { fields } = document;
  return {
    id: document.id,
    name: stringsOf(fields.name)[0],
    description: typeof fields.description === 'string' ? fields.description : undefined,
    type: typeOf(fields) || document.type,
    body: view.brainOf(document).bodyOf(document),
  };
}

/** Agents keep these outside any repository, so only a file that proves to be one is read. */
export function readPersonalMemory(absolute: string): PersonalMemory {
  const path = canonical(absolute);
  const file = statSync(path, { throwIfNoEntry: false });
  const fix =
    "Give a memory's id, or the path of a Markdown file whose front matter has a description.";
  if (!file) throw new CairnError('not_found', `There is no file ${absolute}.`, fix);
  const isSmallMarkdown = file.isFile() && /\.md$/i.test(path) && file.size <= MAX_BYTES;
  const { fields, body } = frontMatterOf(isSmallMarkdown ? decodeText(readFileSync(path)) : '');
  const { name, description } = fields;
  if (typeof description !== 'string') {
    throw new CairnError('invalid_path', `${absolute} is not a personal memory file.`, fix);
  }
  return {
    id: path,
    name: typeof name === 'string' ? name : basename(path).slice(0, -'.md'.length),
    description,
    type: typeOf(fields),
    body,
  };
}

/** Some agents write the type at the top, and some under `metadata`. A personal one in either counts. */
function typeOf(fields: Fields): string {
  const metadata = (fieldOf(fields, 'metadata') ?? {}) as Fields;
  const types = [metadata, fields].flatMap((each) => stringsOf(fieldOf(each, 'type')));
  const lower = types.map((type) => type.toLowerCase());
  return lower.find((type) => ABOUT_A_PERSON.includes(type)) ?? lower[0] ?? '';
}
