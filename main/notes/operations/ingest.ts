import { statSync } from 'node:fs';
import { posix } from 'node:path';
import { z } from 'zod';
import { isoNow } from '../../platform/clock';
import { CairnError } from '../../platform/errors';
import { fieldOf } from '../../platform/front-matter';
import { gitLocationAt } from '../../platform/git/location';
import { inSlices, type Work } from '../../platform/slices';
import { counted } from '../../platform/wording';
import { Converter } from '../authoring/ingest/conversion/converter';
import type { Converted, SourceType } from '../authoring/ingest/conversion/protocol';
import { documentsIn, readableAt, requireType } from '../authoring/ingest/sources';
import { CHUNK_CONFIDENCE, folderFor, replaceFiles } from '../authoring/ingest/store-chunks';
import { listed } from '../listed';
import { defineBrainOperation } from '../services';
import type { Brain } from '../sources/brain/brain';
import { scopeInput } from '../sources/brain/memories/inputs';

export interface Ingested {
  sources: string[];
  /** The ids of the new chunks. */
  chunks: string[];
  total: number;
  /** How many chunks of an earlier ingest were archived. */
  archived: number;
  /** How many credentials were left out. */
  redacted: number;
  /** Also names each file of a folder that was skipped, and why. */
  warnings: string[];
}

export const ingest = defineBrainOperation({
  name: 'ingest',
  description:
    'Use to make a Markdown, text, HTML, PDF or DOCX file, or a folder of them, searchable by ' +
    'recall. It must be inside an indexed repository. Ingesting it again replaces its chunks.',
  effect: 'writes',
  idempotent: false,
  input: {
    path: z.string().min(1),
    scope: scopeInput.default('repo'),
  },
  async run(input, services, caller): Promise<Ingested> {
    const { brains, clock, settings } = services;
    const readable = readableAt(input.path, input.repo_id, services, caller);
    const view = await (input.repo_id ? brains.view(input, caller) : brains.viewOf(readable.owner));
    const brain = view.brainFor(input.scope);
    const isFolder = statSync(readable.path).isDirectory();
    const files = isFolder
      ? await documentsIn(readable, Boolean(gitLocationAt(readable.root)))
      : [readable];

    const { max_document_bytes, ingest_timeout_ms } = settings.current;
    const result: Ingested = {
      sources: [],
      chunks: [],
      total: 0,
      archived: 0,
      redacted: 0,
      warnings: [],
    };
    const converter = new Converter(services, ingest_timeout_ms);
    try {
      for (const file of files) {
        caller.signal?.throwIfAborted();
        let converted: Converted & { type: SourceType };
        try {
          const type = requireType(file, max_document_bytes);
          converted = { type, ...(await converter.convert({ ...file, type })) };
        } catch (error) {
          if (!isFolder || !(error instanceof CairnError)) throw error;
          result.warnings.push(`Skipped: ${error.message}`);
          continue;
        }
        const source = file.owner === brain.id ? file.name : `${file.owner}/${file.name}`;
        const storing = store(brain, source, converted, isoNow(clock));
        const { ids, archived } = await brain.ingests.take(() => inSlices(storing));
        const author = input.agent_id ?? caller.agentId;
        brain.meta.log([{ op: 'ingest', source, chunks: ids.length }], author);
        const { redacted, warnings } = converted;
        result.sources.push(source);
        result.chunks = result.chunks.concat(ids);
        result.total += ids.length;
        result.archived += archived;
        result.redacted += redacted;
        result.warnings.push(...warnings);
        const leftOut = `Left out of ${source}: ${counted(redacted, 'credential')}.`;
        if (redacted > 0) result.warnings.push(`${leftOut} The file is unchanged.`);
      }
    } finally {
      await converter.close();
    }
    return result;
  },
  toText: ({ sources, chunks, total, archived, warnings }) =>
    [
      `Stored ${counted(total, 'chunk')} from ${sources.length === 1 ? sources[0] : counted(sources.length, 'file')}` +
        `${archived > 0 ? `, and archived ${archived} from before` : ''}.`,
      ...listed('Chunks', chunks),
      ...listed('Warnings', warnings),
    ].join('\n'),
});

function* store(
  brain: Brain,
  source: string,
  { chunks, type }: Converted & { type: SourceType },
  indexed_at: string,
): Work<{ ids: string[]; archived: number }> {
  const folder = folderFor(brain, source);
  const old = brain.documents('chunk').filter(({ path, fields }) => {
    return posix.dirname(path) === folder && fieldOf(fields, 'source') === source;
  });
  const files = chunks.map(({ headings, text, tags }, index) => {
    const name = `chunk-${String(index + 1).padStart(3, '0')}`;
    const fields = {
      source,
      source_type: type,
      chunk_id: `${posix.basename(folder)}/${name}`,
      title: headings.join(' > ') || undefined,
      contains: tags,
      confidence: CHUNK_CONFIDENCE,
      indexed_at,
    };
    return { path: `${folder}/${name}.md`, fields, body: text };
  });
  const written = yield* replaceFiles(brain, old, files);
  return { ids: written.map(({ id }) => id), archived: old.length };
}
