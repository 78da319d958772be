import { join } from 'node:path';
import type { Dice } from './plan';
import { SENTENCES, WILD_TEXTS } from './texts';

const SYMBOLS = ['rate', 'Cart', 'Cart.total', 'total', 'src/tax.ts:rate', 'count', 'src/tax.ts'];
const FILES = ['src/tax.ts', 'src/cart.ts', 'src', 'stock/api.py', 'README.md', 'src/**', 'new.md'];
const TIMES = ['7d ago', 'yesterday', 'HEAD', 'HEAD~1', 'main', '2020-01-01', '2999-01-01T00:00Z'];
const AGENTS = ['ada', 'bo', 'cy'];
const WILD_NUMBERS = [0, -1, 0.5, 1000, 2 ** 31, 2 ** 32 + 1, 2 ** 53 - 1, 1e21, 1e308, -1e308];
const WILD_VALUES = [null, true, 7, 'a', [], {}, [null], [[]], { a: null }, { toString: 1 }];

/** Likely values, by the name of the field. Answers add the ids that they give. */
const LIKELY: [RegExp, unknown[]][] = [
  [/^(symbol|name|touched|anchors|node|from|to|query)$/, SYMBOLS],
  [/^(file_path|files|path|resource|artifacts)$/, FILES],
  [/^(from|to|since|as_of|base)$/, TIMES],
  [/^(agent_id|agent|for|winner)$/, AGENTS],
  [/^agents?$/, ['claude', 'codex', 'cursor', 'gemini']],
  [/^branch$/, ['main']],
  [/^repo_id$/, ['shop']],
  [/^offset$/, [0, 0, 1]],
  [/^reply$/, ['yes', 'no', 'skip step 2', 'swap 1 and 3', 'add a step: document it']],
  [/^diff$/, ['--- a/src/tax.ts\n+++ b/src/tax.ts\n@@ -2 +2 @@\n-  return 1;\n+  return 9;\n']],
  [/^intent$/, [{ refactor: { pattern: 'rename_symbol' } }, { bug_fix: {} }, 'feature_add']],
];

/** Fields that take the values which answers give under other names. */
const KIN = {
  action: ['id'],
  after: ['task_id'],
  item_id: ['item_id', 'id'],
  pair: ['id'],
  process: ['process_id', 'id'],
  source_chunks: ['id'],
  supersedes: ['id'],
  update: ['name'],
  promote: ['id'],
};

/** Makes input from a JSON schema: valid, nearly valid or wild. */
export class Inputs {
  private readonly seen = new Map<string, unknown[]>();
  /** The share of values that are wild, in the input being made. */
  private wildness = 0;

  /** No path leads out of `folder`. A field in `fixed` only ever takes the values given there. */
  constructor(
    private readonly dice: Dice,
    private readonly folder: string,
    private readonly fixed: Record<string, unknown[]>,
  ) {}

  /** Keeps the names and ids in an answer, so that later calls reach what exists. */
  learnFrom(answer: unknown, key = '') {
    if (Array.isArray(answer)) return answer.forEach((each) => this.learnFrom(each, key));
    if (typeof answer === 'object' && answer) {
      return Object.entries(answer).forEach(([name, value]) => this.learnFrom(value, name));
    }
    if (!/(^|_)(id|name|hash|version)$/.test(key) || key === 'repo_id') return;
    const others = (this.seen.get(key) ?? []).filter((each) => each !== answer);
    this.seen.set(key, [...others.slice(-30), answer]);
  }

  make(schema) {
    this.wildness = this.dice.pick([0, 0, 0.15, 0.3, 0.8]);
    return this.object(schema);
  }

  /** A valid input with a few of its values, at any depth, made wild. */
  near(valid: unknown, key = '') {
    const { dice } = this;
    if (Object.hasOwn(this.fixed, key)) return valid;
    if (key && dice.chance(0.08)) {
      return dice.pick([this.confined(this.wildText(key)), dice.pick(WILD_VALUES)]);
    }
    if (Array.isArray(valid)) return valid.map((item) => this.near(item, key));
    if (typeof valid !== 'object' || !valid) return valid;
    const entries = Object.entries(valid).map(([name, value]) => [name, this.near(value, name)]);
    return Object.fromEntries(entries);
  }

  /** Only what is required, with likely values. */
  least({ properties, required = [] as string[] }) {
    this.wildness = 0;
    return Object.fromEntries(required.map((key) => [key, this.value(properties[key], key)]));
  }

  private object({ properties = {}, required = [] as string[] }) {
    const { dice } = this;
    const share = dice.pick([0.15, 0.4, 0.7]);
    const keys = Object.keys(properties).filter((key) =>
      dice.chance(required.includes(key) ? 1 - this.wildness / 20 : share),
    );
    return Object.fromEntries(keys.map((key) => [key, this.value(properties[key], key)]));
  }

  private value(schema, key: string) {
    const { dice } = this;
    if (Object.hasOwn(this.fixed, key)) return dice.pick(this.fixed[key]);
    const isWild = dice.chance(this.wildness);
    if (isWild && dice.chance(0.1)) return dice.pick(WILD_VALUES);
    if ('const' in schema) return schema.const;
    if (schema.enum) return dice.pick(schema.enum);
    const choices = schema.anyOf ?? schema.oneOf;
    if (choices) return this.value(dice.pick(choices), key);

    switch (Array.isArray(schema.type) ? dice.pick(schema.type) : schema.type) {
      case 'boolean':
        return dice.chance(0.5);
      case 'integer':
      case 'number':
        return isWild ? dice.pick(WILD_NUMBERS) : this.number(schema, key);
      case 'array': {
        const length = isWild ? dice.pick([0, 2, 40]) : (schema.minItems ?? 1) + dice.below(2);
        return Array.from({ length }, () => this.value(schema.items ?? {}, key));
      }
      case 'string':
        return this.confined(isWild ? this.wildText(key) : this.likelyText(key));
      default:
        if (schema.properties) return this.object(schema);
        return isWild ? { [this.wildText(key)]: dice.pick(WILD_VALUES) } : (this.likely(key) ?? {});
    }
  }

  private number({ type, minimum = 0, maximum = minimum + 5 }, key: string) {
    const known = this.likely(key);
    if (typeof known === 'number') return known;
    const number = minimum + this.dice.fraction() * Math.min(maximum - minimum, 5);
    return this.dice.pick([maximum, type === 'integer' ? Math.round(number) : number]);
  }

  private likely(key: string) {
    const listed = LIKELY.filter(([pattern]) => pattern.test(key)).map(([, values]) => values);
    const learnt = (KIN[key] ?? [key]).map((name) => this.seen.get(name)).filter(Boolean);
    return this.dice.pick(this.dice.pick([...listed, ...listed, ...learnt]) ?? []);
  }

  private likelyText(key: string) {
    const likely = this.likely(key);
    return typeof likely === 'string' ? likely : this.dice.pick(SENTENCES);
  }

  private wildText(key: string) {
    const { dice } = this;
    const wild = dice.pick(WILD_TEXTS);
    const likely = this.likelyText(key);
    const long = (wild || 'a').repeat(dice.pick([300, 5000]));
    return dice.pick([wild, wild, wild, likely + wild, wild + likely, `${likely} ${wild} a`, long]);
  }

  private confined(text: string) {
    const shallow = text.replaceAll(/(\.\.[/\\]){2,}/g, '../');
    return /^\s*[/\\]/.test(shallow) ? join(this.folder, `x${shallow}`) : shallow;
  }
}
