import { join } from 'node:path';
import { isoNow, type Clock } from '../../../../platform/clock';
import { stampOf } from '../../../../platform/file-stamp';
import { renamePatiently } from '../../../../platform/rename';
import type { Problem } from '../../../note';
import { JsonFile } from '../json-file';
import { newestFirst, type Experience } from './experience';

export const INDEX_NAME = 'index.json';
export const SET_ASIDE = `${INDEX_NAME}.damaged-`;

/** `index.json`, for other programs. Cairn itself trusts only the experiences' own files. */
export class IndexFile {
  private readonly file: JsonFile<true>;
  private ownStamp: string | undefined;

  constructor(
    private readonly folder: string,
    private readonly clock: Clock,
  ) {
    this.file = new JsonFile(join(folder, INDEX_NAME), () => true);
  }

  get problem(): Problem | undefined {
    return stampOf(this.file.path) === this.ownStamp ? undefined : this.file.read().problem;
  }

  write(experiences: readonly Experience[]): void {
    if (this.problem)
      renamePatiently(this.file.path, join(this.folder, SET_ASIDE + this.clock.now()));
    const entries = experiences
      .toSorted((a, b) => newestFirst(b, a))
      .map(({ id, task_type, tags, outcome, confidence, recorded_at }) => {
        return { id, filename: `${id}.json`, task_type, tags, outcome, confidence, recorded_at };
      });
    const total_count = entries.length;
    // Blackboards have the count in either place.
    const metadata = { total_count, last_updated: isoNow(this.clock) };
    this.file.write({ total_count, metadata, entries });
    this.ownStamp = stampOf(this.file.path);
  }
}
