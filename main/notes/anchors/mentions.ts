import { codeSpansOf } from '../../platform/markdown';

const WORD = String.raw`[\p{L}_$#][\p{L}\p{N}_$]*[!?]?`;
/** `save`, `Model.save(force)`, `auth::verify` or `shop/cart.py:total`. */
const SYMBOL_NAME = new RegExp(
  String.raw`^((?:[^\s:]+\.\w+::?)?${WORD}(?:(?:\.|::|->|#|\\)${WORD})*)(?:\(.*\))?$`,
  'u',
);

/** A long note that names more than these is about none of them in particular. */
const MAX_MENTIONS = 20;

/** What a text has in backticks that could be the name of a symbol. */
export function mentionsIn(text: string): string[] {
  const names = codeSpansOf(text).flatMap((span) => SYMBOL_NAME.exec(span.trim())?.[1] ?? []);
  return [...new Set(names)].slice(0, MAX_MENTIONS);
}
