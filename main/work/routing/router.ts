import type { Vector } from '../../search';
import { sharesOf } from './classifier';
import { phrasesOf, weigh, type Cues, type Evidence } from './cues';
import { readRequest, type Request } from './request';
import { learnResemblance, type Resemblance } from './resemblance';
import type { Role } from './roles';
import type { RouteBook } from './route-book';
import { readExampleSets } from './routes/examples';
import type { Mode, Route } from './routes/route';
import { typoCorrector } from './typo-corrector';

export interface Routing {
  route: Route;
  mode?: Mode;
  /** The kind of server whose errands it is most like. */
  role?: Role;
  reason: string;
  /** From 0 to 1: how far it is ahead of the other routes. */
  confidence: number;
}

/** A route, one mode of it, or its errands for one kind of server. */
interface Choice {
  route: Route;
  mode?: Mode;
  role?: Role;
  /** Beside those of the route. */
  cues: Cues;
  examples: string[];
}

/** Cues and resemblance partly count the same words, so their sum overstates the odds. */
const CAUTION = 1.5;
const COMMAND = /^\s*(?:\/(?:ftm[\s:-]+)?|ftm-)([\w-]+)(?![\w./-])[:,]?\s*/i;
/** Further on, `/help` is as likely to be a path, so it needs a word before it that says otherwise. */
const LATER_COMMAND =
  /(?<=\s)(?:\/ftm[\s-]|(?<=(?:use|run|try|with|via|please|[.,:]) )\/)([\w-]+)(?![\w/-]|\.\w)/i;

/** Picks a route by its cues, and by how much the request resembles its examples. */
export class Router {
  /** The texts whose vectors `route` can use. */
  readonly examples: string[];

  private readonly choices: Choice[];
  private readonly correct: (word: string) => string;
  private byWords: Promise<Resemblance> | undefined;
  private byMeaning: { sample: Vector | undefined; learnt: Promise<Resemblance> } | undefined;

  constructor(readonly book: RouteBook) {
    const sets = readExampleSets();
    this.choices = book.routes.flatMap((route) => choicesOf(route, book.roles, sets));
    this.examples = this.choices.flatMap(({ examples }) => examples);
    const phrases = this.choices.flatMap(({ route, mode }) =>
      [route, mode ?? {}].flatMap(phrasesOf),
    );
    const written = [...this.examples, ...phrases].join(' ').toLowerCase();
    this.correct = typoCorrector(new Set(written.match(/(?<!\\)[a-z]{4,}/g)));
  }

  read(task: string): Request {
    return readRequest(task, this.correct);
  }

  /** The route that a command such as `/debug` names, and the task without it. */
  commandIn(task: string): { named?: Route; rest: string } {
    for (const form of [COMMAND, LATER_COMMAND]) {
      const [command, word = ''] = form.exec(task) ?? [];
      const name = word.toLowerCase();
      const named = this.book.routes.find(
        (route) => route.name === name || route.aliases?.includes(name),
      );
      if (command && named) return { named, rest: task.replace(command, '') };
    }
    return { rest: task.replace(/^\s*\/ftm(?:\s+|$)/i, '') || '?' };
  }

  async route(request: Request, named: Route | undefined, meaning?: Meaning): Promise<Routing> {
    const { text } = request;
    const resemblance = await this.resemblanceOf(text, meaning);
    const byRoute = new Map(this.book.routes.map((route) => [route, weigh(route, text)]));
    const ranked = this.choices
      .map((choice, at) => {
        const cues = [weigh(choice.cues, text), byRoute.get(choice.route)!];
        const score = cues.reduce((sum, { score }) => sum + score, resemblance[at]!);
        return { ...choice, cues, score };
      })
      .filter(({ route }) => !named || route.name === named.name)
      .sort((a, b) => b.score - a.score);

    const { route, mode, role, cues } = ranked[0]!;
    if (named) return { route, mode, reason: 'It was asked for by name.', confidence: 1 };
    const share = sharesOf(ranked.map(({ score }) => score / CAUTION))
      .filter((_, at) => ranked[at]!.route.name === route.name)
      .reduce((sum, each) => sum + each);
    const confidence = Math.min(0.99, Number(share.toFixed(2)));
    return { route, mode, role, reason: reasonFor(mode ?? route, cues), confidence };
  }

  private async resemblanceOf(text: string, meaning: Meaning | undefined): Promise<Float32Array> {
    const sample = meaning?.vectorOf(this.examples[0]!);
    // Another model gives other vectors.
    if (meaning && sample !== this.byMeaning?.sample && this.examples.every(meaning.vectorOf)) {
      this.byMeaning = { sample, learnt: this.learn(meaning.vectorOf) };
    }
    if (meaning && this.byMeaning && sample === this.byMeaning.sample) {
      return (await this.byMeaning.learnt)({ text, vector: meaning.vector });
    }
    return (await (this.byWords ??= this.learn(() => undefined)))({ text });
  }

  private learn(vectorOf: Meaning['vectorOf']): Promise<Resemblance> {
    const sampleOf = (example: string) => ({
      text: this.read(example).text,
      vector: vectorOf(example),
    });
    return learnResemblance(this.choices.map(({ examples }) => examples.map(sampleOf)));
  }
}

function choicesOf(route: Route, roles: readonly Role[], sets: Map<string, string[]>): Choice[] {
  const byMode = (route.modes ?? [undefined]).map((mode) => {
    const { description, name, exampleSet = '' } = mode ?? route;
    const own = [...(route.examples ?? []), ...(mode?.examples ?? [])];
    const examples = [description || name, ...(sets.get(exampleSet) ?? []), ...own];
    return { route, mode, cues: mode ?? {}, examples };
  });
  const byRole = roles.flatMap((role) => {
    const { name, reads = [], writes = [], sends = [], against } = role;
    const examples = sets.get(`${route.exampleSet} ${name}`);
    const cues = { hints: [...reads, ...writes, ...sends], against };
    return examples ? { route, role, cues, examples } : [];
  });
  return [...byMode, ...byRole];
}

export interface Meaning {
  /** Of the request. */
  vector: Vector;
  vectorOf: (example: string) => Vector | undefined;
}

const MARKS: Record<string, string> = {
  _plan: 'a plan file',
  _ticket: 'a ticket',
  _url: 'a URL',
  _localhost: 'a URL',
};

function reasonFor({ description }: Route | Mode, cues: Evidence[]): string {
  const phrase = cues.find(({ phrase }) => phrase)?.phrase?.trim();
  const said = phrase
    ?.slice(0, 60)
    .replace(/\b_\w+/g, (mark) => `<${MARKS[mark] ?? mark.slice(1)}>`);
  const why = said ? `It says "${said}".` : 'It resembles such requests.';
  return description ? `${description}. ${why}` : why;
}
