import { mkdirSync, readFileSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { writeAtomically } from '../../../platform/atomic-write';
import { messageOf } from '../../../platform/errors';
import { stampOf } from '../../../platform/file-stamp';
import { isObject, type JsonObject } from '../../../platform/json';
import { parseJsonc } from '../../../platform/jsonc';
import { decodeText, requireExact } from '../../../platform/text';
import type { Problem } from '../../note';

const MAX_FILE_BYTES = 32 * 1024 * 1024;

/** A file's content, read again only when the file has changed. */
export class JsonFile<Content> {
  private last: { stamp: string; content?: Content; problem?: Problem } | undefined;

  /** `interpret` throws to say why the file is of no use. */
  constructor(
    readonly path: string,
    private readonly interpret: (json: JsonObject) => Content,
  ) {}

  /** Neither field is set when there is no such file. */
  read(): { content?: Content; problem?: Problem } {
    const stamp = stampOf(this.path);
    if (stamp === '') return {};
    if (stamp === this.last?.stamp) return this.last;
    try {
      this.last = { stamp, content: this.interpret(readJson(this.path)) };
    } catch (error) {
      this.last = { stamp, problem: { path: this.path, message: messageOf(error) } };
    }
    return this.last;
  }

  write(json: object): void {
    writeJson(this.path, json);
    this.last = undefined;
  }
}

/** Takes comments, trailing commas and a BOM. Otherwise its error says where. */
export function readJson(path: string): JsonObject {
  const stats = statSync(path);
  if (!stats.isFile()) throw new Error('It is not a file.');
  if (stats.size > MAX_FILE_BYTES) throw new Error('It is larger than 32 MB.');
  const bytes = readFileSync(path);
  // These files are written back whole.
  requireExact(bytes, 'It');
  const { value: json, fault } = parseJsonc(decodeText(bytes));
  if (fault) throw new Error(`It is not valid JSON: ${fault}.`);
  if (!isObject(json)) throw new Error('It does not hold a JSON object.');
  return json;
}

export function writeJson(path: string, json: object): void {
  mkdirSync(dirname(path), { recursive: true });
  writeAtomically(path, `${JSON.stringify(json, null, 2)}\n`);
}
