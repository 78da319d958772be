import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Home } from '../platform/home';

const KEPT_MS = 7 * 24 * 60 * 60_000;

/** What one hook leaves for a later one of the same context. It needs no engine, which may be off. */
export class HookNote {
  private readonly file: string;

  constructor(
    private readonly home: Home,
    ...name: (string | undefined)[]
  ) {
    this.file = join(home.hookNotes, createHash('sha1').update(name.join('\n')).digest('hex'));
  }

  read(): string | undefined {
    return existsSync(this.file) ? readFileSync(this.file, 'utf8') : undefined;
  }

  write(text = ''): void {
    const { root, hookNotes } = this.home;
    // A home that the user has deleted stays so.
    if (!existsSync(root)) return;
    try {
      mkdirSync(hookNotes, { recursive: true, mode: 0o700 });
      writeFileSync(this.file, text, { mode: 0o600 });
      for (const path of readdirSync(hookNotes).map((name) => join(hookNotes, name))) {
        if (Date.now() - statSync(path).mtimeMs > KEPT_MS) rmSync(path);
      }
    } catch {
      // A hook must not fail, whatever the state of the disk.
    }
  }

  remove(): void {
    rmSync(this.file, { force: true });
  }
}
