import type { Work } from '../../platform/slices';
import { modulePathOf, innermostAt } from '../graph/naming/symbol-names';
import type { FileNode, Graph, Node } from '../graph/reading/graph';
import { around, filesHolding, OccurrenceFinder, occurrencesIn } from '../references/occurrences';

export interface Use {
  holder: Node;
  line: number;
}

/** A name that more files hold is a common word. */
const MAX_FILES = 30;
/** A template is often a part of another, which is a part of the one that code renders. */
const TEMPLATE_DEPTH = 3;

/**
 * Code that reaches a symbol with no edge: it renders a template that names the symbol, or holds
 * its dotted path or its command's name in a string.
 */
export function* usesByName(graph: Graph, node: Node): Work<Use[]> {
  const finder = new OccurrenceFinder(graph);
  const uses: Use[] = [];
  function* find(text: string, fits: (before: string, after: string, file: FileNode) => boolean) {
    const files = filesHolding(graph, text).filter((file) => !file.isText || isTemplate(file));
    const templates: FileNode[] = [];
    for (const file of files.length > MAX_FILES ? [] : files) {
      const source = finder.read(file);
      for (const at of occurrencesIn(source, text)) {
        if (!fits(...around(source, at, text), file)) continue;
        const holder = file.isText ? undefined : innermostAt(graph, file, at.line);
        if (holder) uses.push({ holder, line: at.line });
        else if (isTemplate(file)) templates.push(file);
      }
      yield;
    }
    return templates;
  }

  const { name } = node.symbol;
  const module = modulePathOf(node.file.path).at(-1);
  const command = /\/commands\/(\w+)\.py$/.exec(node.file.path)?.[1];
  if (command) yield* find(command, isQuoted);
  // A test that spells a dotted path replaces what is there with a mock.
  yield* find(`${module}.${name}`, (_, after, file) => !file.isTest && /^["']/.test(after));

  const inTag = (before: string, _: string, file: FileNode): boolean =>
    isTemplate(file) && /(\{[{%]|<%)(?!.*(\}\}|%[}>]))/.test(before);
  const seen = new Set<FileNode>();
  let templates = yield* find(name, inTag);
  for (let depth = 0; depth < TEMPLATE_DEPTH; depth++) {
    const fresh = templates.filter((file) => !seen.has(file) && seen.size < 8 && seen.add(file));
    templates = [];
    for (const { path } of fresh) {
      templates.push(...(yield* find(path.replace(/^.*\b(templates?|views)\//, ''), isQuoted)));
    }
  }
  return uses;
}

function isTemplate({ language }: FileNode): boolean {
  return language === 'template';
}

function isQuoted(before: string, after: string): boolean {
  return /["'`]$/.test(before) && /^["'`]/.test(after);
}
