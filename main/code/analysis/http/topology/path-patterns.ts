/** One part of a path, between slashes. */
export type Segment =
  | { kind: 'text'; text: string }
  /** `around` holds the text before, between and after its parameters, as in `{name}.json`. */
  | { kind: 'parameter'; around: string[] }
  | { kind: 'rest'; isOptional: boolean }
  | { kind: 'optional' };

const OPTIONAL_REST = /^(\*\*?\w*|\[\[\.\.\.\w+\]\]|\{\*\*?\w*\}|\{\w+\.\.\.\}|:\w+\*|\(\.\*\))$/;
const REST =
  /^(\[\.\.\.\w+\]|<path:\w+>|\{\w+:(path|\.[*+])\}|:\w+(\+|\(\.?\*\)|\{\.[*+]\})|\.[*+])$/;
const OPTIONAL = /^(:\w+\?|\[\[\w+(=\w+)?\]\]|\{\w+(:\w+)?(\?|=[^}]*)\})$/;
const PARAMETER = /\{(?:[^{}]|\{[^{}]*\})*\}|<[^>]*>|\[[^\]]*\]|(?<!\w):\w+(?:\(.*\)|\{.*\})?/;

/** Reads any framework's spelling of a path. Letter case and empty segments do not count. */
export function segmentsOf(path: string): Segment[] {
  const parts = path.toLowerCase().match(/(?:\{[^{}]*\}|[^/])+/g) ?? [];
  return parts.map((text) => {
    if (OPTIONAL_REST.test(text)) return { kind: 'rest', isOptional: true };
    if (REST.test(text)) return { kind: 'rest', isOptional: false };
    if (OPTIONAL.test(text)) return { kind: 'optional' };
    const around = text.split(PARAMETER);
    return around.length > 1 ? { kind: 'parameter', around } : { kind: 'text', text };
  });
}

/** The text of a segment. A call's `items{query}` most likely ends where its text does. */
export function textOf(segment: Segment | undefined): string | undefined {
  if (segment?.kind === 'text') return segment.text;
  const [start = '', ...others] = segment?.kind === 'parameter' ? segment.around : [];
  return /[a-z\d]$/.test(start) && others.join('') === '' ? start : undefined;
}

export interface Fit {
  /** Segments that are the same text in both. */
  shared: number;
  /** Text of the call that only a parameter of the route stands for. */
  absorbed: number;
  usesCatchAll: boolean;
}

/** How a call's path fits a route's, if it does. */
export function fitOf(call: readonly Segment[], route: readonly Segment[]): Fit | undefined {
  const fit = { shared: 0, absorbed: 0, usesCatchAll: false };
  for (const [index, wanted] of route.entries()) {
    const given = call[index];
    if (wanted.kind === 'rest') {
      return given || wanted.isOptional ? { ...fit, usesCatchAll: true } : undefined;
    }
    if (!given && wanted.kind === 'optional') continue;
    if (!given || !accepts(wanted, given)) return undefined;
    if (wanted.kind === 'text') fit.shared += 1;
    else if (given.kind === 'text' && !/\d/.test(given.text)) fit.absorbed += 1;
  }
  return call.length <= route.length ? fit : undefined;
}

function accepts(wanted: Segment, given: Segment): boolean {
  if (wanted.kind === 'text')
    return textOf(given)?.replace(/\.json$/, '') === wanted.text.replace(/\.json$/, '');
  if (wanted.kind !== 'parameter' || given.kind !== 'text') return true;
  const { around } = wanted;
  return given.text.startsWith(around[0] ?? '') && given.text.endsWith(around.at(-1) ?? '');
}
