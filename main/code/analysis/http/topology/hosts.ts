import type { Service } from '../results';

export interface Host {
  /** `variable` is only known at run time, and `internal` is a name on a private network. */
  kind: 'none' | 'variable' | 'local' | 'internal' | 'public';
  words: string[];
}

/** Words that say what sort of thing is named, and not which. */
const FILLERS = new Set(
  'service svc api server app base url uri host addr address endpoint port http root env public next vite react com org net io internal local cluster default www'.split(
    ' ',
  ),
);
const LOCAL = /^(localhost|[\d.]+|\[.*\]|host\.docker\.internal)$/;
const PRIVATE_DOMAIN = /^[^.]*$|\.(local|localhost|internal|svc|lan|consul|test|example)$/;
const EXAMPLE_DOMAIN = /(^|\.)example\.(com|org|net)$/;

export function hostOf(text: string): Host {
  const name = text.replace(/^\w+:\/\/([^@]*@)?|:(\d+|\{\w+\})$/g, '');
  const words = wordsOf(name);
  if (name === '') return { kind: 'none', words };
  if (/^\{\w+\}$|\}$/.test(name) || EXAMPLE_DOMAIN.test(name)) return { kind: 'variable', words };
  if (LOCAL.test(name)) return { kind: 'local', words: [] };
  return { kind: PRIVATE_DOMAIN.test(name) ? 'internal' : 'public', words };
}

/** The services that these words name best: `USER_SERVICE_URL` names `users-api`. */
export function servicesNamed(words: readonly string[], services: readonly Service[]): Service[] {
  const whole = words.join('');
  const scores = services.map(({ name }) => {
    const own = wordsOf(name);
    if (whole !== '' && whole === own.join('')) return 2;
    const shared = own.filter((word) => words.includes(word)).length;
    return shared > 0 && (shared === own.length || shared === words.length) ? 1 : 0;
  });
  const best = Math.max(1, ...scores);
  return services.filter((_, index) => scores[index] === best);
}

export function wordsOf(name: string): string[] {
  return name
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[^\p{L}\d]+/u)
    .map((word) => word.replace(/(?<=...)service$/, '').replace(/(?<=...)s$/, ''))
    .filter((word) => word !== '' && !FILLERS.has(word) && !FILLERS.has(`${word}s`));
}
