import { meantBy } from '../../code/graph/naming/lookup';
import { lastPartOf } from '../../code/graph/naming/symbol-names';
import type { Graph, Node } from '../../code/graph/reading/graph';

const NAME =
  /(?:[\w./-]+\.\w+:)?[\p{L}_$][\p{L}\p{N}_$]*(?:(?:\.|::|#)[\p{L}_$][\p{L}\p{N}_$]*)*/gu;
const SHAPED_LIKE_CODE = /[_.:#]|\p{Ll}\p{Lu}/u;
/** A plain word counts only where the sentence treats it as a name. */
const BEFORE_A_NAME =
  /(?:`|\b(?:rename|remove|delete|change|modify|refactor|rewrite|inline|calls?|uses|signature of|type of|callers of|function|method|class|about|explain|does) )$/i;
const AFTER_A_NAME =
  /^(?:\(|`|['’]s? (?:signature|return|arguments|parameters)| (?:function|method|class|interface)\b)/;
const MAX_NAMES = 40;
/** A name that more symbols have than this points at none of them. */
const MAX_NAMESAKES = 3;

/** The symbols that a sentence names, in its order. */
export function symbolsNamedIn(graph: Graph, text: string): Node[] {
  const names = [...text.matchAll(NAME)].filter(({ 0: name, index }) => {
    const [before, after] = [
      text.slice(Math.max(0, index - 20), index),
      text.slice(index + name.length),
    ];
    const isProperNoun = /^\p{Lu}/u.test(name) && /\w $/.test(before);
    return (
      SHAPED_LIKE_CODE.test(name) ||
      isProperNoun ||
      BEFORE_A_NAME.test(before) ||
      AFTER_A_NAME.test(after)
    );
  });
  const nodes = names.slice(0, MAX_NAMES).flatMap(([name]) => {
    if (graph.named(lastPartOf(name)).length === 0) return [];
    const meant = meantBy(graph, name).filter(({ key }) => key !== '');
    return meant.length <= MAX_NAMESAKES ? meant : [];
  });
  return [...new Set(nodes)];
}
