import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { z } from 'zod';
import { CairnError, messageOf } from '../../platform/errors';
import type { JsonObject } from '../../platform/json';
import { absolutePath } from '../../platform/paths';
import { refuseSecrets } from '../../platform/secrets';
import { counted } from '../../platform/wording';
import { namesIn } from '../files/folders';
import { problemLines, type Problem } from '../note';
import { readJson } from '../sources/lessons/json-file';
import type { Lessons } from '../sources/lessons/lessons';
import { patternsFrom } from '../sources/lessons/patterns/patterns-file';
import type { Experience } from '../sources/lessons/records/experience';
import { SPELLINGS, withoutSpellings } from '../sources/lessons/records/spellings';
import { isExperienceFile, readExperience } from '../sources/lessons/records/store';
import { defineLessonOperation } from '../sources/lessons/services';

export interface Imported {
  path: string;
  /** Experiences that were new, and those that were here already. */
  imported: number;
  skipped: number;
  patterns_imported: number;
  total_count: number;
  problems: Problem[];
}

/** Reads a file if it is there. One that cannot be read is noted, and gives undefined. */
type Attempt = <Content>(
  path: string,
  read: (path: string) => Content | Promise<Content>,
) => Promise<Content | undefined>;

const DATED_NAME = /^\d{4}-\d\d-\d\d_[\w.-]{1,100}$/;

export const importBlackboard = defineLessonOperation({
  name: 'import_blackboard',
  description:
    'Use to bring in the experiences and patterns of a feed-the-machine blackboard. Its files are ' +
    'left as they are, and a second import adds only what is new.',
  effect: 'writes',
  input: {
    path: z.string().min(1).describe('The folder that holds experiences/ and patterns.json.'),
  },
  async run(input, { lessons }, caller): Promise<Imported> {
    const path = blackboardAt(absolutePath(input.path, caller));
    const problems: Problem[] = [];
    const attempt: Attempt = async (file, read) => {
      try {
        if (existsSync(file)) return await read(file);
      } catch (error) {
        problems.push({ path: file, message: messageOf(error) });
      }
      return undefined;
    };

    const theirs = await attempt(join(path, 'patterns.json'), (file) => {
      return patternsFrom(withoutSecrets(readJson(file)), file).patterns;
    });
    const { problem } = lessons.patterns;
    if (problem) problems.push(problem);
    const patterns_imported = problem ? 0 : lessons.patterns.adopt(theirs ?? []);
    await attempt(join(path, 'experiences', 'index.json'), readJson);
    const context = await attempt(join(path, 'context.json'), (file) =>
      withoutSecrets(readJson(file)),
    );
    if (context) lessons.context.adopt(context);

    const { added, skipped } = await importExperiences(join(path, 'experiences'), lessons, attempt);
    lessons.announce();
    await lessons.learnFrom(added);
    const total_count = lessons.store.all().length;
    return { path, imported: added.length, skipped, patterns_imported, total_count, problems };
  },
  toText: ({ imported, skipped, patterns_imported, problems }) =>
    [
      `Imported ${counted(imported, 'experience')} and ${counted(patterns_imported, 'pattern')}.`,
      ...(skipped > 0 ? [`Here already: ${counted(skipped, 'experience')}.`] : []),
      ...problemLines(problems),
    ].join('\n'),
});

async function importExperiences(
  folder: string,
  { store }: Lessons,
  attempt: Attempt,
): Promise<{ added: Experience[]; skipped: number }> {
  const read: ReturnType<typeof readExperience>[] = [];
  for (const name of namesIn(folder).filter(isExperienceFile)) {
    await attempt(join(folder, name), (file) => {
      const each = readExperience(file);
      withoutSecrets(each.json);
      read.push(each);
    });
    await nextTurn();
  }

  await store.refresh();
  const known = new Set(store.all().map(identityOf));
  const added: Experience[] = [];
  for (const { experience, json } of read) {
    const { id, ...fields } = experience;
    // One that was corrected here still has its name and its time.
    if (known.has(identityOf(experience)) || isSameFile(store.find(id), experience)) continue;
    const extra = withoutSpellings(
      json,
      Object.values(SPELLINGS).flatMap((keys) => keys.slice(0, 2)),
    );
    added.push(store.add(fields, extra, DATED_NAME.test(id) ? id : undefined));
    await nextTurn();
  }
  return { added, skipped: read.length - added.length };
}

/** Takes the blackboard itself, the folder above it, or its `experiences` folder. */
function blackboardAt(path: string): string {
  const above = basename(path) === 'experiences' ? [dirname(path)] : [];
  const found = [path, join(path, 'blackboard'), ...above].find((folder) =>
    ['experiences', 'patterns.json'].some((name) => existsSync(join(folder, name))),
  );
  if (found) return found;
  throw new CairnError(
    existsSync(path) ? 'invalid_path' : 'not_found',
    `${path} is not a blackboard: it has no experiences/ and no patterns.json.`,
    'Give its folder, which is usually ~/.claude/ftm-state/blackboard.',
  );
}

function withoutSecrets(json: JsonObject): JsonObject {
  refuseSecrets(json, 'It');
  return json;
}

function identityOf({ recorded_at, description, lessons }: Experience): string {
  return JSON.stringify([recorded_at, description, lessons]);
}

function isSameFile(own: Experience | undefined, theirs: Experience): boolean {
  return own?.recorded_at === theirs.recorded_at;
}
