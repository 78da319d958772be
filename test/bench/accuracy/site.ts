export interface Position {
  file: string;
  line: number;
}

/** What an oracle says of one call. With no targets and not external, it has no opinion. */
export interface Site extends Position {
  name: string;
  /** Where the call begins, when that is above its name. Tools differ in which they report. */
  start?: number;
  /** The functions, methods and classes inside the library that the call resolves to. */
  targets: Position[];
  /** Variables that hold the callee. An edge to one is right, but none is owed. */
  holders?: Position[];
  external: boolean;
}

export function parseSites(jsonLines: string): Site[] {
  return jsonLines
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}
