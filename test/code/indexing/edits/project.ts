import { existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { writeFiles } from '../../../support/scratch';
import { FOLDERS, oneOf, type EditableLanguage } from './language';

/** A file is a list of parts, so that an edit can change one and leave the rest. */
export type Files = Record<string, string[]>;

export type Edit =
  | { kind: 'write'; path: string; parts: string[] }
  | { kind: 'splice'; path: string; at: number; remove: number; insert: string[] }
  | { kind: 'move'; from: string; to: string }
  | { kind: 'delete'; path: string };

function partsIn({ header, declaration }: EditableLanguage) {
  const headers = fc.array(header, { minLength: 1, maxLength: 3 });
  return fc
    .tuple(headers, fc.array(declaration, { minLength: 1, maxLength: 5 }))
    .map((p) => p.flat());
}

export function projectsIn(language: EditableLanguage): fc.Arbitrary<Files> {
  const sources = language.paths.map((path) => [path, partsIn(language)]);
  const manifests = Object.entries(language.manifests).map(([path, texts]) => [
    path,
    fc.tuple(oneOf(...texts)),
  ]);
  return fc.record(Object.fromEntries([...sources, ...manifests]), { requiredKeys: [] });
}

export function editsIn(language: EditableLanguage): fc.Arbitrary<Edit> {
  const path = oneOf(...language.paths);
  const folder = oneOf(...FOLDERS, 'app/core', 'spare');
  const edit = (kind: Edit['kind'], fields) => fc.record({ kind: fc.constant(kind), ...fields });
  const splice = (insert) => edit('splice', { path, at: fc.nat(7), remove: fc.nat(1), insert });
  const manifestEdits = Object.entries(language.manifests).map(([name, texts]) =>
    fc.oneof(
      {
        weight: 3,
        arbitrary: edit('write', { path: oneOf(name), parts: fc.tuple(oneOf(...texts)) }),
      },
      edit('delete', { path: oneOf(name) }),
    ),
  );
  return fc.oneof(
    { weight: 8, arbitrary: splice(fc.array(language.declaration, { maxLength: 1 })) },
    { weight: 4, arbitrary: splice(fc.tuple(language.header)) },
    { weight: 3, arbitrary: edit('write', { path, parts: partsIn(language) }) },
    splice(fc.tuple(language.broken)),
    edit('move', { from: path, to: path }),
    edit('move', { from: folder, to: folder }),
    edit('delete', { path: fc.oneof({ weight: 4, arbitrary: path }, folder) }),
    ...manifestEdits,
  );
}

/** A folder on disk that edits are applied to. */
export class EditedProject {
  private files: Files = {};

  constructor(readonly root: string) {}

  reset(files: Files) {
    for (const path of Object.keys(this.files)) this.apply({ kind: 'delete', path });
    for (const [path, parts] of Object.entries(files)) this.apply({ kind: 'write', path, parts });
  }

  apply(edit: Edit) {
    switch (edit.kind) {
      case 'write':
        this.files[edit.path] = edit.parts;
        return writeFiles(this.root, { [edit.path]: `${edit.parts.join('\n')}\n` });
      case 'splice': {
        const old = this.files[edit.path] ?? [];
        const parts = old.toSpliced(edit.at % (old.length + 1), edit.remove, ...edit.insert);
        return this.apply({ kind: 'write', path: edit.path, parts });
      }
      case 'delete':
        for (const path of this.pathsAt(edit.path)) delete this.files[path];
        return rmSync(join(this.root, edit.path), { recursive: true, force: true });
      case 'move':
        return this.move(edit.from, edit.to);
    }
  }

  private move(from: string, to: string) {
    const isNested = `${to}/`.startsWith(`${from}/`) || from.startsWith(`${to}/`);
    if (isNested || !existsSync(join(this.root, from))) return;
    this.apply({ kind: 'delete', path: to });
    for (const path of this.pathsAt(from)) {
      this.files[to + path.slice(from.length)] = this.files[path];
      delete this.files[path];
    }
    mkdirSync(dirname(join(this.root, to)), { recursive: true });
    renameSync(join(this.root, from), join(this.root, to));
  }

  private pathsAt(path: string) {
    return Object.keys(this.files).filter((each) => `${each}/`.startsWith(`${path}/`));
  }
}
