import { NONE, type SyntaxNode, type SyntaxTree } from '../../../../native/syntax-tree';
import type { IdiomCounts } from '../../extraction/facts';

/** One thing that a language lets people write in several ways. */
interface Idiom {
  name: string;
  /** Language ids or families. Without them it applies wherever its nodes occur. */
  languages?: readonly string[];
  /** By node type: the choice that such a node makes, or how to tell. */
  nodes: Record<string, string | Chooser>;
}

type Chooser = (tree: SyntaxTree, node: SyntaxNode) => string | undefined;

/** A string that holds a quote has its own reason for the other kind, and JSX its own custom. */
const quote: Chooser = (tree, node) => {
  if (tree.type(tree.parent(node)) === 'jsx_attribute') return undefined;
  const mark = /^[a-zA-Z]{0,2}(['"])[^'"]*\1$/.exec(tree.text(node))?.[1];
  return mark && (mark === '"' ? 'double' : 'single');
};

const annotatedIn =
  (field: string): Chooser =>
  (tree, node) =>
    tree.child(node, field) === NONE ? 'unannotated' : 'annotated';

const semicolon: Chooser = (tree, node) =>
  tree.source[tree.end(node) - 1] === ';' ? 'always' : 'omitted';

const firstWord: Chooser = (tree, node) =>
  /\b(const|let|va[rl])\b/.exec(tree.text(node).slice(0, 80))?.[1];

const IDIOMS: readonly Idiom[] = [
  {
    name: 'conditionals',
    nodes: {
      if_statement: 'if',
      if_expression: 'if',
      ternary_expression: 'ternary',
      conditional_expression: 'ternary',
    },
  },
  { name: 'conditionals', languages: ['ruby'], nodes: { if: 'if', conditional: 'ternary' } },
  { name: 'quotes', languages: ['javascript', 'python', 'ruby'], nodes: { string: quote } },
  { name: 'quotes', languages: ['php'], nodes: { string: quote, encapsed_string: quote } },
  {
    name: 'functions',
    languages: ['javascript'],
    nodes: {
      function_declaration: 'declaration',
      // A callback is nearly always an arrow, so only functions with a name say anything.
      arrow_function: (tree, node) =>
        tree.type(tree.parent(node)) === 'variable_declarator' ? 'arrow' : undefined,
    },
  },
  {
    name: 'variables',
    languages: ['javascript'],
    nodes: { lexical_declaration: firstWord, variable_declaration: 'var' },
  },
  { name: 'variables', languages: ['kotlin', 'swift'], nodes: { property_declaration: firstWord } },
  {
    name: 'promises',
    languages: ['javascript'],
    nodes: {
      await_expression: 'await',
      property_identifier: (tree, node) =>
        tree.source.startsWith('.then(', tree.start(node) - 1) ? 'then' : undefined,
    },
  },
  {
    name: 'semicolons',
    languages: ['javascript'],
    nodes: { expression_statement: semicolon, return_statement: semicolon },
  },
  {
    name: 'annotations',
    languages: ['typescript', 'tsx'],
    nodes: { function_declaration: annotatedIn('return_type') },
  },
  {
    name: 'annotations',
    languages: ['python', 'php'],
    nodes: {
      function_definition: annotatedIn('return_type'),
      method_declaration: annotatedIn('return_type'),
    },
  },
];

type Language = { id: string; family: string };
type Rule = [idiom: string, choice: string | Chooser];

interface Rules {
  rules: Map<string, Rule[]>;
  /** The keys of `rules`. */
  types: ReadonlySet<string>;
}

const rulesByLanguage = new Map<string, Rules>();

export function countIdioms(tree: SyntaxTree, language: Language): IdiomCounts {
  const { rules, types } = rulesByLanguage.get(language.id) ?? rulesFor(language);
  const counts: IdiomCounts = {};
  for (const node of tree.nodesOfTypes(types)) {
    const applying = tree.isNamed(node) ? rules.get(tree.type(node)) : undefined;
    if (!applying) continue;
    for (const [idiom, chooser] of applying) {
      const choice = typeof chooser === 'string' ? chooser : chooser(tree, node);
      if (choice) addChoice(counts, idiom, choice);
    }
  }
  return counts;
}

export function addChoice(counts: IdiomCounts, idiom: string, choice: string, times = 1): void {
  const choices = (counts[idiom] ??= {});
  choices[choice] = (choices[choice] ?? 0) + times;
}

function rulesFor({ id, family }: Language): Rules {
  const rules = new Map<string, Rule[]>();
  for (const { name, languages, nodes } of IDIOMS) {
    if (languages && !languages.includes(id) && !languages.includes(family)) continue;
    for (const [type, choice] of Object.entries(nodes)) {
      rules.set(type, [...(rules.get(type) ?? []), [name, choice]]);
    }
  }
  const found = { rules, types: new Set(rules.keys()) };
  rulesByLanguage.set(id, found);
  return found;
}
