import { lstatSync, readFileSync } from 'node:fs';
import { applyEdits, modify, parseTree, type Node } from 'jsonc-parser';
import { writeAtomically } from '../atomic-write';
import { CairnError, messageOf, systemCodeOf } from '../errors';
import type { EventBus } from '../events';
import type { Home } from '../home';
import { isObject } from '../json';
import { parseJsonc } from '../jsonc';
import { readInput } from '../registry/input';
import { decodeText, decodingWarning, requireExact } from '../text';
import { likelyMeant } from '../wording';
import { LastGoodSettings } from './last-good';
import { settingsSchema, type Settings } from './schema';

type Name = keyof Settings;

const NAMES = Object.keys(settingsSchema.shape) as Name[];

/** `settings.json`: read leniently, and changed without disturbing what the user wrote there. */
export class SettingsStore {
  current: Settings = settingsSchema.parse({});
  /** What is wrong with the file. Each setting that it spoils keeps its last good value. */
  problems: string[] = [];

  private readonly path: string;
  private readonly lastGood: LastGoodSettings;
  private spoiled = new Set<Name>();

  constructor(
    home: Pick<Home, 'settings' | 'lastGoodSettings'>,
    private readonly events: EventBus,
  ) {
    this.path = home.settings;
    this.lastGood = new LastGoodSettings(home.lastGoodSettings);
    this.reload();
  }

  /** Whether the file says what the user wants for these. Nothing may be deleted on a guess. */
  areCertain(...names: Name[]): boolean {
    return names.every((name) => !this.spoiled.has(name));
  }

  reload(): void {
    const previous = this.current;
    this.problems = [];
    const { accepted, spoiled } = this.readLeniently();
    this.spoiled = new Set(spoiled.filter((name) => !(name in accepted)));
    const chosen = { ...this.lastGood.of(this.spoiled), ...accepted };
    this.current = settingsSchema.parse(chosen);
    this.noting(() => this.lastGood.keep(chosen));

    const keys = NAMES.filter(
      (key) => JSON.stringify(previous[key]) !== JSON.stringify(this.current[key]),
    );
    if (keys.length > 0) this.events.emit('settings_changed', { keys });
  }

  update(changes: Record<string, unknown>): void {
    const checked = checkSettings(dotted(changes));
    const file = this.read();
    requireExact(file.bytes, this.path);
    let { text } = file;
    for (const [key, value] of Object.entries(checked)) text = withSetting(text, key, value);
    writeAtomically(this.path, text);
    this.reload();
  }

  private readLeniently(): { accepted: Record<string, unknown>; spoiled: Name[] } {
    const accepted: Record<string, unknown> = {};
    const file = this.noting(() => this.read());
    if (!file) return { accepted, spoiled: NAMES };
    const warning = decodingWarning(file.bytes, this.path);
    if (warning) this.problems.push(warning);
    const spoiled = Object.entries(dotted(file.values)).flatMap(([key, value]) => {
      if (this.noting(() => Object.assign(accepted, checkSettings({ [key]: value })))) return [];
      // A misspelled name spoils the setting that was meant, and a bad group all that are in it.
      const meant = likelyMeant(key, NAMES);
      return NAMES.filter((name) => name === meant || name.startsWith(`${key}.`));
    });
    return { accepted, spoiled };
  }

  private read(): { bytes: Buffer; text: string; values: Record<string, unknown> } {
    const bytes = this.readBytes();
    const text = decodeText(bytes);
    // A full disk or a crash in mid-save leaves this, and nobody means it.
    if (text === '' && !this.lastGood.isEmpty) throw this.unreadable('it is empty');
    const { value: values = {}, fault } = parseJsonc(text, { allowEmptyContent: true });
    if (fault) throw this.unreadable(fault);
    if (!isObject(values)) throw this.unreadable('it does not hold a JSON object');
    return { bytes, text, values };
  }

  private readBytes(): Buffer {
    try {
      return readFileSync(this.path);
    } catch (error) {
      // A link that leads nowhere, as to a disk that is not mounted, gives the same error.
      const isGone = systemCodeOf(error) === 'ENOENT';
      if (isGone && !lstatSync(this.path, { throwIfNoEntry: false })) return Buffer.from('{}\n');
      throw this.unreadable(messageOf(error));
    }
  }

  private unreadable(cause: string): CairnError {
    const fix = 'Correct or delete the file. Until then the last good settings apply.';
    return new CairnError('unreadable', `${this.path} cannot be read: ${cause}.`, fix);
  }

  private noting<Result>(step: () => Result): Result | undefined {
    try {
      return step();
    } catch (error) {
      if (!(error instanceof CairnError)) throw error;
      this.problems.push(`${error.message} ${error.fix}`);
      return undefined;
    }
  }
}

function withSetting(text: string, key: string, value: unknown): string {
  // Of two entries with one key the last counts, but `modify` would change the first.
  const written = valuesOf(parseTree(text), key).at(-1);
  if (written) {
    const { offset, length } = written;
    return applyEdits(text, [{ offset, length, content: JSON.stringify(value) }]);
  }
  const formattingOptions = { insertSpaces: true, tabSize: 2 };
  return applyEdits(text, modify(text, key.split('.'), value, { formattingOptions }));
}

/** Each value that the file gives for `key`, whether it is spelled with a dot or nested. */
function valuesOf(object: Node | undefined, key: string): Node[] {
  return (object?.children ?? []).flatMap(({ children: [name, value] = [] }) => {
    if (value && name?.value === key) return [value];
    const group = `${name?.value}.`;
    return key.startsWith(group) ? valuesOf(value, key.slice(group.length)) : [];
  });
}

/** Reads `{"execution": {"approval_mode": …}}` as `{"execution.approval_mode": …}`. */
function dotted(values: Record<string, unknown>): Record<string, unknown> {
  const entries = Object.entries(values).flatMap(([key, value]): [string, unknown][] => {
    const isGroup = NAMES.some((name) => name.startsWith(`${key}.`));
    if (!isGroup || typeof value !== 'object' || value === null) return [[key, value]];
    return Object.entries(value).map(([inner, each]) => [`${key}.${inner}`, each]);
  });
  return Object.fromEntries(entries);
}

/** Validates `changes`, and returns just those keys. */
function checkSettings(changes: Record<string, unknown>): Record<string, unknown> {
  const all: Record<string, unknown> = readInput(settingsSchema, changes, 'setting');
  return Object.fromEntries(Object.keys(changes).map((key) => [key, all[key]]));
}
