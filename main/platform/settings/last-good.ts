import { readFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { writeAtomically } from '../atomic-write';
import { CairnError, messageOf } from '../errors';
import { settingsSchema, type Settings } from './schema';

type Values = Record<string, unknown>;

/** The settings that the user last chose validly, kept in a file to outlast a restart. */
export class LastGoodSettings {
  private values: Values;

  constructor(private readonly path: string) {
    this.values = stored(path);
  }

  get isEmpty(): boolean {
    return Object.keys(this.values).length === 0;
  }

  of(names: Iterable<keyof Settings>): Values {
    const valid = [...names].filter(
      (name) =>
        name in this.values && settingsSchema.shape[name].safeParse(this.values[name]).success,
    );
    return Object.fromEntries(valid.map((name) => [name, this.values[name]]));
  }

  keep(values: Values): void {
    if (isDeepStrictEqual(values, this.values)) return;
    this.values = values;
    try {
      writeAtomically(this.path, JSON.stringify(values));
    } catch (error) {
      const message = `${this.path} cannot be written: ${messageOf(error)}.`;
      throw new CairnError('invalid_path', message, 'Check that its disk has room.');
    }
  }
}

function stored(path: string): Values {
  try {
    return { ...(JSON.parse(readFileSync(path, 'utf8')) as Values) };
  } catch {
    return {};
  }
}
