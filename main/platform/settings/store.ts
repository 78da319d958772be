import { readFileSync } from 'node:fs';
import { applyEdits, modify, parseTree, type Node } from 'jsonc-parser';
import { writeAtomically } from '../atomic-write';
import { CairnError, messageOf, systemCodeOf } from '../errors';
import type { EventBus } from '../events';
import { isObject } from '../json';
import { parseJsonc } from '../jsonc';
import { readInput } from '../registry/input';
import { decodeText } from '../text';
import { settingsSchema, type Settings } from './schema';

/** `settings.json`: read leniently, and changed without disturbing what the user wrote there. */
export class SettingsStore {
  current: Settings = settingsSchema.parse({});
  /** What is wrong with the file. Each setting that it spoils keeps its default. */
  problems: string[] = [];

  constructor(
    private readonly path: string,
    private readonly events: EventBus,
  ) {
    this.reload();
  }

  reload(): void {
    const previous = this.current;
    const accepted: Record<string, unknown> = {};
    this.problems = [];
    this.noting(() => {
      for (const [key, value] of Object.entries(dotted(this.read().values))) {
        this.noting(() => Object.assign(accepted, checkSettings({ [key]: value })));
      }
    });
    this.current = settingsSchema.parse(accepted);

    const keys = (Object.keys(this.current) as (keyof Settings)[]).filter(
      (key) => JSON.stringify(previous[key]) !== JSON.stringify(this.current[key]),
    );
    if (keys.length > 0) this.events.emit('settings_changed', { keys });
  }

  update(changes: Record<string, unknown>): void {
    const checked = checkSettings(dotted(changes));
    let { text } = this.read();
    for (const [key, value] of Object.entries(checked)) text = withSetting(text, key, value);
    writeAtomically(this.path, text);
    this.reload();
  }

  private read(): { text: string; values: Record<string, unknown> } {
    const text = this.readText();
    const { value: values = {}, fault } = parseJsonc(text, { allowEmptyContent: true });
    if (fault) throw this.unreadable(fault);
    if (!isObject(values)) throw this.unreadable('it does not hold a JSON object');
    return { text, values };
  }

  private readText(): string {
    try {
      return decodeText(readFileSync(this.path));
    } catch (error) {
      if (systemCodeOf(error) === 'ENOENT') return '{}\n';
      throw this.unreadable(messageOf(error));
    }
  }

  private unreadable(cause: string): CairnError {
    const fix = 'Correct or delete the file. Until then the defaults apply.';
    return new CairnError('unreadable', `${this.path} cannot be read: ${cause}.`, fix);
  }

  private noting(step: () => void): void {
    try {
      step();
    } catch (error) {
      if (!(error instanceof CairnError)) throw error;
      this.problems.push(`${error.message} ${error.fix}`);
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
  const names = Object.keys(settingsSchema.shape);
  const entries = Object.entries(values).flatMap(([key, value]): [string, unknown][] => {
    const isGroup = names.some((name) => name.startsWith(`${key}.`));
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
