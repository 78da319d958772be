import { readFileSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { canonical } from '../../../../code';
import { CairnError } from '../../../../platform/errors';
import { fieldOf, stringsOf, type Fields } from '../../../../platform/front-matter';
import { decodeText } from '../../../../platform/text';
import { frontMatterOf, type EntryType } from '../store/entry';

/** A memory of one person's, from the brain or from a file. */
export interface PersonalMemory {
  name: string;
  description: string;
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

export function promoted(memory: PersonalMemory): PersonalMemory & { type: EntryType } {
  if (ABOUT_A_PERSON.includes(memory.type)) {
    throw new CairnError(
      'refused',
      `A memory of the type "${memory.type}" is about a person, and is never promoted.`,
      'If it holds a fact about the project, write that as a new entry.',
    );
  }
  return { ...memory, type: TEAM_TYPES.get(memory.type) ?? 'subsystem' };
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
    name: typeof name === 'string' ? name : basename(path).slice(0, -'.md'.length),
    description,
    type: typeOf(fields),
    body,
  };
}

/** Some agents write the type at the top, and some under `metadata`. A personal one in either counts. */
export function typeOf(fields: Fields): string {
  const metadata = (fieldOf(fields, 'metadata') ?? {}) as Fields;
  const types = [metadata, fields].flatMap((each) => stringsOf(fieldOf(each, 'type')));
  const lower = types.map((type) => type.toLowerCase());
  return lower.find((type) => ABOUT_A_PERSON.includes(type)) ?? lower[0] ?? '';
}
