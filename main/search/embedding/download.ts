import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { writeAtomically } from '../../platform/atomic-write';
import { CairnError } from '../../platform/errors';
import { isIntact, type Expected, type HubModel } from './hub';
import { missingFrom, SUPPORTING_FILES, WEIGHTS } from './model-folder';

type Checksums = Record<string, Expected>;

const CHECKSUMS_FILE = 'checksums.json';
const checksumsSchema = z.record(z.string(), z.object({ size: z.int(), digest: z.string() }));
const ATTEMPTS = 3;

/** Makes `folder` hold the model, intact. Once it does, this needs no network. */
export async function ensureDownloaded(
  hub: HubModel,
  folder: string,
  onProgress: (bytes: number, total: number) => void,
): Promise<void> {
  const recorded = readChecksums(folder);
  if (recorded && (await faultyFiles(folder, recorded)).length === 0) return;

  let checksums: Checksums;
  try {
    checksums = await describeFiles(hub);
  } catch (error) {
    // Files that someone copied here, for a machine without a network, have no checksums.
    if (!recorded && missingFrom(folder).length === 0) return;
    throw error;
  }

  const wanted = await faultyFiles(folder, checksums);
  const total = wanted.reduce((sum, [, { size }]) => sum + size, 0);
  let done = 0;
  for (const [file, expected] of wanted) {
    onProgress(done, total);
    const onBytes = (bytes: number): void => onProgress(done + bytes, total);
    await persistently(() => hub.download(file, join(folder, file), expected, onBytes));
    done += expected.size;
  }
  try {
    writeAtomically(join(folder, CHECKSUMS_FILE), JSON.stringify(checksums, undefined, 2), 0o644);
  } catch {
    // The folder is read-only, so the next start asks for the checksums again.
  }
}

async function describeFiles(hub: HubModel): Promise<Checksums> {
  const checksums: Checksums = {};
  const needs = [...SUPPORTING_FILES.map((file) => [file]), WEIGHTS.map(({ file }) => file)];
  for (const alternatives of needs) {
    const [file, expected] = await firstOffered(hub, alternatives);
    checksums[file] = expected;
  }
  return checksums;
}

async function firstOffered(hub: HubModel, files: string[]): Promise<[string, Expected]> {
  for (const file of files) {
    const expected = await hub.describe(file);
    if (expected) return [file, expected];
  }
  throw new CairnError('not_found', `The model is not published with ${files.join(' or ')}.`, {
    agent: 'Set embedding_model to one that is made for Transformers.js.',
    window: 'Choose one that is made for Transformers.js.',
  });
}

async function faultyFiles(folder: string, checksums: Checksums): Promise<[string, Expected][]> {
  const files = Object.entries(checksums);
  const intact = await Promise.all(
    files.map(([file, expected]) => isIntact(join(folder, file), expected)),
  );
  return files.filter((_, index) => !intact[index]);
}

async function persistently(download: () => Promise<void>): Promise<void> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await download();
    } catch (error) {
      if (attempt === ATTEMPTS) throw error;
    }
  }
}

function readChecksums(folder: string): Checksums | undefined {
  try {
    return checksumsSchema.parse(JSON.parse(readFileSync(join(folder, CHECKSUMS_FILE), 'utf8')));
  } catch {
    return undefined;
  }
}
