import { toVector, type Vector } from '../vectors/vector';
import type { ModelToLoad } from './protocol';

export interface Encoder {
  tokenize(text: string): number[];
  /** Holds the thread until it is done. */
  encode(batch: number[][]): Promise<Vector[]>;
}

/** The cost of a text grows faster than its length, and its start says the most. */
const MAX_TOKENS = 128;

/**
 * The little that is used of Transformers.js. Its own types are not, because the package is
 * optional and Cairn must compile without it.
 */
interface Transformers {
  env: { allowRemoteModels: boolean; useFSCache: boolean };
  Tensor: new (type: 'int64', data: BigInt64Array, dims: number[]) => object;
  AutoTokenizer: { from_pretrained(folder: string): Promise<{ encode(text: string): number[] }> };
  AutoModel: { from_pretrained(folder: string, options: object): Promise<Network> };
}
type Network = (inputs: object) => Promise<Record<string, { data: Float32Array } | undefined>>;

export const RUNTIME_PACKAGE = '@huggingface/transformers';

export async function loadEncoder(model: ModelToLoad): Promise<Encoder> {
  const { env, Tensor, AutoTokenizer, AutoModel } = (await import(RUNTIME_PACKAGE)) as Transformers;
  env.allowRemoteModels = false;
  env.useFSCache = false;
  const tokenizer = await AutoTokenizer.from_pretrained(model.folder);
  const network = await AutoModel.from_pretrained(model.folder, {
    dtype: model.dtype,
    device: 'cpu',
    session_options: {
      intraOpNumThreads: model.threads,
      interOpNumThreads: 1,
      // The arena only ever grows, and Electron's allocator kills a process that asks for too much.
      enableCpuMemArena: false,
      // Idle threads would otherwise spin, and take a core from the user's own work.
      extra: { session: { intra_op: { allow_spinning: '0' } } },
    },
  });

  return {
    tokenize(text) {
      const tokens = tokenizer.encode(text);
      // The last token marks the end, so it stays.
      tokens.splice(MAX_TOKENS - 1, Math.max(0, tokens.length - MAX_TOKENS));
      return tokens;
    },
    async encode(batch) {
      const width = Math.max(...batch.map(({ length }) => length));
      const padded = (valueOf: (token: number) => number): object => {
        const data = new BigInt64Array(batch.length * width);
        batch.forEach((tokens, row) => data.set(tokens.map(valueOf).map(BigInt), row * width));
        return new Tensor('int64', data, [batch.length, width]);
      };
      const output = await network({
        input_ids: padded((token) => token),
        attention_mask: padded(() => 1),
      });
      const states = (output.last_hidden_state ?? output.token_embeddings)?.data;
      if (!states) throw new Error('it is not a model that embeds text');

      const size = states.length / (batch.length * width);
      return batch.map(({ length }, row) => {
        const pooled = model.pooling === 'cls' ? 1 : length;
        const start = row * width * size;
        return toVector(sumOf(states.subarray(start, start + pooled * size), size));
      });
    },
  };
}

/** Adds up the states of the tokens. Only the direction counts, so this serves as their mean. */
function sumOf(states: Float32Array, size: number): Float32Array {
  const sum = new Float32Array(size);
  for (let start = 0; start < states.length; start += size) {
    for (let at = 0; at < size; at++) sum[at]! += states[start + at]!;
  }
  return sum;
}
