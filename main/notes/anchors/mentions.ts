import { codeSpansOf } from '../../platform/markdown';

const WORD = String.raw`[\p{L}_$#][\p{L}\p{N}_$]*[!?]?`;
/** `save`, `Model.save(force)`, `auth::verify` or `shop/cart.py:total`. */
const SYMBOL_NAME = new RegExp(
  String.raw`^((?:[^\s:]+\.\w+::?)?${WORD}(?:(?:\.|::|->|#|\\)${WORD})*)(?:\(.*\))?$`,
  'u',
);

/** `app/[id]/page.tsx`, `.eslintrc` or `ci.yml:12`. */
const PATH = /^(?=.*[./]\w)[\p{L}\p{N}_./\\@+$()[\]-]{2,200}(?::\d+)?$/u;

/** Each costs a look-up. */
const MAX_MENTIONS = 200;

/** What a text has in backticks that could be the name of a symbol or a file. */
export function mentionsIn(text: string): string[] {
  const names = codeSpansOf(text).flatMap(
    (span) => SYMBOL_NAME.exec(span.trim())?.[1] ?? PATH.exec(span.trim())?.[0] ?? [],
  );
  return [...new Set(names)].slice(0, MAX_MENTIONS);
}
