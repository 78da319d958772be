import { stemOf, type Vector } from '../../search';
import { train, type Features } from './classifier';
import { says } from './cues';
import { EDIT, QUESTION, RESHAPE, TECHNOLOGY } from './routes/vocabulary';

/** A request's text, as `readRequest` gives it, and its vector where there is a model. */
export interface Sample {
  text: string;
  vector?: Vector;
}

/** How much a request is like each group of examples. */
export type Resemblance = (sample: Sample) => Float32Array;

/** The form of a sentence says as much as its words: an order, a question or a complaint. */
const FORMS = [
  QUESTION,
  `^${EDIT}`,
  `^${RESHAPE}`,
  '^(?:the|our|my|some|all|every|users?|it|they|when|after|since|\\w+ (?:is|are|has))',
  '^(?:i|we)',
  TECHNOLOGY,
  'not|never|no|nothing',
  '\\w+(?:,| and) .*(?:,| and)',
  'we|our|us|here|this',
].map((form) => [form]);
const FORM_WEIGHT = 1.5;
const PAIR_WEIGHT = 0.8;
/** A route with fewer examples has them repeated, or the larger ones would drown it. */
const FAIR_COUNT = 15;

/** Learns from the examples' words, and from their vectors if they have any. */
export async function learnResemblance(groups: readonly Sample[][]): Promise<Resemblance> {
  const vocabulary = new Map<string, number>();
  const dimensions = groups[0]?.[0]?.vector?.length ?? 0;
  const traits = groups.map((samples) => samples.map(({ text }) => traitsOf(text)));
  for (const trait of traits.flat().flatMap((each) => [...each.keys()])) {
    if (!vocabulary.has(trait)) vocabulary.set(trait, dimensions + vocabulary.size);
  }

  const featuresOf = (own: Map<string, number>, vector: Vector = new Int8Array()): Features => {
    const weights = unit([...own.values()]);
    const known = [...own.keys()].flatMap((trait, at) =>
      vocabulary.has(trait) ? { index: vocabulary.get(trait)!, value: weights[at]! } : [],
    );
    return {
      indexes: Int32Array.from([...vector.keys(), ...known.map(({ index }) => index)]),
      values: Float32Array.from([...unit([...vector]), ...known.map(({ value }) => value)]),
    };
  };
  const examples = groups.flatMap((samples, group) => {
    const own = samples.map(({ vector }, at) => ({
      group,
      features: featuresOf(traits[group]![at]!, vector),
    }));
    return Array.from({ length: Math.ceil(FAIR_COUNT / own.length) }, () => own).flat();
  });
  const classify = await train(examples, groups.length, dimensions + vocabulary.size);
  return ({ text, vector }) => classify(featuresOf(traitsOf(text), vector));
}

function traitsOf(text: string): Map<string, number> {
  const words = (text.match(/[\p{L}\d_]+/gu) ?? []).map(stemOf);
  const traits = new Map(words.map((word) => [word, 1]));
  words.forEach((word, at) => traits.set(`${words[at - 1] ?? '^'} ${word}`, PAIR_WEIGHT));
  for (const [at, form] of FORMS.entries()) {
    if (says(text, form)) traits.set(`#form ${at}`, FORM_WEIGHT);
  }
  return traits.set(`#length ${Math.round(Math.log2(words.length + 1) * 1.5)}`, 1);
}

function unit(values: number[]): number[] {
  const length = Math.sqrt(values.reduce((sum, value) => sum + value * value, 0)) || 1;
  return values.map((value) => value / length);
}
