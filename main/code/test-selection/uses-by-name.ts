import type { Work } from '../../platform/slices';
import { innermostAt, modulePathOf } from '../graph/naming/symbol-names';
import type { FileNode, Graph, Node } from '../graph/reading/graph';
import { around, filesHolding, OccurrenceFinder, occurrencesIn } from '../references/occurrences';

interface Search {
  text: string;
  only?: 'code' | 'text';
  within: (file: FileNode) => boolean;
  fits: (before: string, after: string) => boolean;
}

/** A name that more files hold is a common word. */
const MAX_FILES = 20;
const MAX_TEMPLATES = 8;

/**
 * Code that reaches a symbol with no edge: it renders a template that names the symbol, or holds
 * its dotted path or its command's name in a string.
 */
export function* usesByName(graph: Graph, node: Node): Work<{ holder: Node; line: number }[]> {
  const { file, symbol } = node;
  const command = /\/commands\/(\w+)\.py$/.exec(file.path)?.[1];
  const dotted = `${modulePathOf(file.path).at(-1)}.${symbol.name}`;
  const searches: Search[] = [
    { text: symbol.name, only: 'text', within: isTemplate, fits: isInTag },
    // A test that spells a dotted path replaces what is there with a mock.
    { text: dotted, only: 'code', within: (each) => !each.isTest, fits: endsString },
    ...(command
      ? [{ text: command, within: (each: FileNode) => !each.isText, fits: isQuoted }]
      : []),
  ];

  const finder = new OccurrenceFinder(graph);
  const templates = new Set<FileNode>();
  const uses = [];
  for (const { text, only, within, fits } of searches) {
    const files = filesHolding(graph, text, only).filter(within);
    for (const each of files.length > MAX_FILES ? [] : files) {
      const source = finder.read(each);
      const found = occurrencesIn(source, text).filter((at) => fits(...around(source, at, text)));
      for (const { line } of each.isText ? [] : found) {
        const holder = innermostAt(graph, each, line);
        if (holder) uses.push({ holder, line });
      }
      // Code renders it, or another template includes it.
      if (
        each.isText &&
        found.length > 0 &&
        !templates.has(each) &&
        templates.size < MAX_TEMPLATES
      ) {
        templates.add(each);
        const name = each.path.replace(/^.*\b(templates?|views)\//, '');
        searches.push({
          text: name,
          within: (other) => !other.isText || isTemplate(other),
          fits: isQuoted,
        });
      }
      yield;
    }
  }
  return uses;
}

function isTemplate({ language }: FileNode): boolean {
  return language === 'template';
}

function isInTag(before: string): boolean {
  return /(\{[{%]|<%)(?!.*(\}\}|%[}>]))/.test(before);
}

function isQuoted(before: string, after: string): boolean {
  return /["'`]$/.test(before) && endsString(before, after);
}

function endsString(_: string, after: string): boolean {
  return /^["'`]/.test(after);
}
