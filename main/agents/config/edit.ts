/** One thing that Cairn keeps in an agent's file. It is plain data, so a receipt can hold it. */
export type Edit = { file: string } & (
  | { kind: 'server'; list: string; value: object }
  | { kind: 'hook'; path: string[]; event: string; value: object }
  | { kind: 'item'; path: string[]; value: string }
  | { kind: 'key'; key: string; value: number }
  | { kind: 'instructions'; text: string }
  | { kind: 'file'; text: string }
);

export type EditOf<Kind extends Edit['kind']> = Extract<Edit, { kind: Kind }>;

/** How one kind of edit is made and taken back. Each throws an `Error` that says why it cannot. */
export interface Editor<Its extends Edit> {
  /** `made` gains each JSON key that had to be made along the way, as a path in JSON. */
  add(text: string, edit: Its, made: Set<string>): string;
  remove(text: string, edit: Its): string;
}

export const SERVER_NAME = 'cairn';

export function takenName(): Error {
  return new Error(`it has a server named ${SERVER_NAME} that \`cairn connect\` did not write`);
}

/** Edits with one identity are one thing in the file, which several agents may share. */
export function identityOf(edit: Edit): string {
  const detail = 'path' in edit ? [edit.path, edit.kind === 'hook' ? edit.event : edit.value] : [];
  return JSON.stringify([edit.file, edit.kind, ...detail]);
}
