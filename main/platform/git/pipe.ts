import { CairnError } from '../errors';
import { startGit } from './run-git';

/** Given the output so far: how long the next answer is, or undefined while that cannot be told. */
type Measure = (output: Buffer) => number | undefined;

interface Question {
  measure: Measure;
  length?: number;
  resolve(answer: Buffer): void;
  reject(error: CairnError): void;
}

/** One git process that answers many questions, a line each, in order. */
export class GitPipe {
  private readonly git: ReturnType<typeof startGit>;
  private readonly questions: Question[] = [];
  private chunks: Buffer[] = [];
  private buffered = 0;
  private failure: CairnError | undefined;

  constructor(root: string, args: readonly [string, ...string[]]) {
    const fail = (): void => {
      const message = `git ${args[0]} ended before it had answered.`;
      this.failure = new CairnError('git_failed', message, `Check that git works in ${root}.`);
      for (const question of this.questions.splice(0)) question.reject(this.failure);
    };
    this.git = startGit(root, args).on('error', fail).on('close', fail);
    this.git.stdin.on('error', () => {});
    this.git.stdout.on('data', (chunk: Buffer) => this.receive(chunk));
  }

  get hasEnded(): boolean {
    return this.failure !== undefined;
  }

  ask(line: string, measure: Measure): Promise<Buffer> {
    return new Promise((resolve, reject) => {
      if (this.failure) throw this.failure;
      this.questions.push({ measure, resolve, reject });
      this.git.stdin.write(`${line}\n`);
    });
  }

  close(): void {
    this.git.stdin.end();
  }

  private receive(chunk: Buffer): void {
    this.chunks.push(chunk);
    this.buffered += chunk.length;
    for (let question = this.questions[0]; question; question = this.questions[0]) {
      question.length ??= question.measure(this.joined());
      if (question.length === undefined || question.length > this.buffered) return;
      const output = this.joined();
      this.questions.shift();
      this.chunks = [output.subarray(question.length)];
      this.buffered -= question.length;
      question.resolve(output.subarray(0, question.length));
    }
  }

  private joined(): Buffer {
    const [first, second] = this.chunks;
    const output = first && !second ? first : Buffer.concat(this.chunks);
    this.chunks = [output];
    return output;
  }
}
