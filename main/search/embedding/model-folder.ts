import { createHash } from 'node:crypto';
import { createReadStream, existsSync } from 'node:fs';
import { join } from 'node:path';
import { CairnError } from '../../platform/errors';
import type { ModelToLoad } from './protocol';

export const SUPPORTING_FILES = ['config.json', 'tokenizer.json', 'tokenizer_config.json'];

/** The first that a model has is used. */
export const WEIGHTS = [
  { file: 'onnx/model_quantized.onnx', dtype: 'q8' },
  { file: 'onnx/model.onnx', dtype: 'fp32' },
] as const;

export interface ModelFolder extends Pick<ModelToLoad, 'folder' | 'dtype'> {
  /** Follows from the files' content, wherever they are and whatever they are called. */
  fingerprint: string;
}

export function missingFrom(folder: string): string[] {
  const needed = [...SUPPORTING_FILES, weightsIn(folder).file];
  return needed.filter((file) => !existsSync(join(folder, file)));
}

export async function readModelFolder(folder: string): Promise<ModelFolder> {
  const missing = missingFrom(folder);
  if (missing.length > 0) {
    throw new CairnError(
      'not_found',
      existsSync(folder) ? `${folder} lacks ${missing.join(', ')}.` : `${folder} does not exist.`,
      {
        agent:
          'Set embedding_model to a folder that holds a model in the ONNX layout of Transformers.js.',
        window: 'Choose a folder that holds a model in the ONNX layout of Transformers.js.',
      },
    );
  }
  const { file: weights, dtype } = weightsIn(folder);
  const hash = createHash('sha256');
  for (const file of [...SUPPORTING_FILES, weights]) {
    for await (const chunk of createReadStream(join(folder, file))) hash.update(chunk as Buffer);
  }
  return { folder, dtype, fingerprint: hash.digest('hex') };
}

function weightsIn(folder: string): (typeof WEIGHTS)[number] {
  return WEIGHTS.find(({ file }) => existsSync(join(folder, file))) ?? WEIGHTS[0];
}
