import { mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { hashOf, readPlainFile, type CheckoutRef } from '../../code';
import { writeIfUnchanged } from '../../platform/atomic-write';
import { CairnError, messageOf, systemCodeOf } from '../../platform/errors';
import { canonical } from '../../platform/paths';
import type { Platform } from '../../platform/platform';
import { decodeText } from '../../platform/text';
import type { Baseline } from '../store/baselines';
import { blobIdOf } from '../store/packing';
import { SavedText } from './saved-text';

const ABSENT = 'absent';

/** A file in the user's folder as it was when read. It is only written if it is still that. */
export class WorkingFile {
  readonly saved: SavedText;
  readonly hash: string;
  private readonly absolute: string;

  constructor(
    private readonly query: { checkout: CheckoutRef; services: Pick<Platform, 'settings'> },
    readonly path: string,
  ) {
    this.absolute = join(query.checkout.root, path);
    const bytes = this.read();
    this.saved = new SavedText(bytes ?? Buffer.alloc(0));
    this.hash = bytes ? hashOf(path, bytes) : ABSENT;
  }

  get exists(): boolean {
    return this.hash !== ABSENT;
  }

  /** Whether this is the file as the history last saw it. */
  is(recorded: Baseline | undefined): boolean {
    return recorded?.blob === (this.exists ? blobIdOf(decodeText(this.saved.bytes)) : undefined);
  }

  movedOn(): CairnError {
    const fix = 'Nothing was written. Ask for the patch again, check it, and then apply.';
    return new CairnError('conflict', `${this.path} has changed in the meantime.`, fix);
  }

  /** With no bytes, it deletes the file. */
  write(bytes: Buffer | undefined): void {
    const { absolute, exists, saved } = this;
    try {
      if (!exists) mkdirSync(dirname(absolute), { recursive: true });
      if (writeIfUnchanged(absolute, exists ? saved.bytes : undefined, bytes)) return;
    } catch (error) {
      const message = `${this.path} cannot be written (${systemCodeOf(error) ?? messageOf(error)}).`;
      throw new CairnError(
        'unwritable',
        message,
        'Check its permissions, and the room on the disk.',
      );
    }
    throw this.movedOn();
  }

  private read(): Buffer | undefined {
    const { checkout, services } = this.query;
    const refusal = (cause: string): CairnError =>
      new CairnError('invalid_path', `${this.path} is not restored. ${cause}`, 'Edit it yourself.');
    const folder = dirname(this.absolute);
    if (canonical(folder) !== folder) throw refusal('Its folder is now a symlink.');
    const file = readPlainFile(checkout.root, this.path, services.settings.current.max_file_bytes);
    if (file && 'skip' in file) throw refusal(file.skip.message);
    return file?.bytes;
  }
}
