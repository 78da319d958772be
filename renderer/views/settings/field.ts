import type { ErrorBody } from '../../../main/platform/errors';
import type { Settings } from '../../../main/platform/settings/schema';

export interface Field {
  name: keyof Settings;
  label: string;
  hint: string;
  /** The unit that a number is shown in, and how many of the setting's own that is. */
  unit?: [label: string, size: number];
  /** For a setting that takes one of a few words. */
  options?: readonly { value: string; label: string }[];
}

export function textOf({ unit }: Field, value: unknown): string {
  if (Array.isArray(value)) return value.join('\n');
  if (typeof value === 'number') return String(Number((value / (unit?.[1] ?? 1)).toFixed(3)));
  return typeof value === 'string' ? value : JSON.stringify(value);
}

/** A value in words, for a sentence. */
export function shownOf(field: Field, value: unknown): string {
  if (typeof value === 'boolean') return value ? 'on' : 'off';
  const text = textOf(field, value);
  const chosen = field.options?.find((option) => option.value === text);
  if (chosen) return chosen.label;
  return field.unit ? `${text} ${field.unit[0]}` : text.replaceAll('\n', ', ') || 'none';
}

/** Text that is not what it should be goes to the engine as it is, which says what is wrong. */
export function valueOf({ unit }: Field, current: unknown, text: string): unknown {
  if (Array.isArray(current)) return text.split('\n').filter((line) => line.trim() !== '');
  const isScaled = unit !== undefined && text.trim() !== '' && Number.isFinite(Number(text));
  return isScaled ? Math.round(Number(text) * unit[1]) : text.trim();
}

/** The engine's refusal. The range that it carries is put in the unit that the field shows. */
export function refusalOf(field: Field, { message, window_message, ...range }: ErrorBody): string {
  const { unit } = field;
  if (!unit || unit[1] === 1 || typeof range.minimum !== 'number') return window_message ?? message;
  const inUnit = (amount: unknown) => {
    // Rounded down, the least value would itself be refused.
    const near = Math.ceil((Number(amount) * 1000) / unit[1]) / 1000;
    return `${near} ${near === 1 ? unit[0].replace(/s$/, '') : unit[0]}`;
  };
  return range.maximum === undefined
    ? `This must be a number, at least ${inUnit(range.minimum)}.`
    : `This must be a number from ${inUnit(range.minimum)} to ${inUnit(range.maximum)}.`;
}
