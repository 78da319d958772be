import { posix } from 'node:path';
import type { AnalysisServices } from '../../../code';
import { isoNow } from '../../../platform/clock';
import { CairnError } from '../../../platform/errors';
import type { Caller } from '../../../platform/registry/operation';
import { inSlices } from '../../../platform/slices';
import { textHashOf } from '../../note';
import type { Brains } from '../../sources/brain/brains';
import { slugOf } from '../../sources/brain/memories/inference';
import { withoutSecrets } from '../ingest/redaction';
import { EXTRACTED, replaceFiles, type NewFile } from '../ingest/store-chunks';
import { architecture } from './chapters/architecture';
import { buildAndDeploy } from './chapters/build';
import { conventions } from './chapters/conventions';
import { dependencies } from './chapters/dependencies';
import { structure } from './chapters/structure';
import { surveyProject, type Survey } from './survey';

export interface Onboarded {
  repo_id: string;
  name: string;
  /** The id of the article that links them all. */
  map: string;
  chunks: string[];
  /** The map's text. */
  overview: string;
  /** How many files of an earlier run were archived. */
  archived: number;
}

const CHAPTERS = [
  { slug: 'structure', title: 'Structure', write: structure, tags: ['layout', 'folders'] },
  { slug: 'architecture', title: 'Architecture', write: architecture, tags: ['modules', 'design'] },
  { slug: 'conventions', title: 'Conventions', write: conventions, tags: ['style', 'naming'] },
  {
    slug: 'dependencies',
    title: 'Dependencies',
    write: dependencies,
    tags: ['packages', 'libraries'],
  },
  { slug: 'build-deploy', title: 'Build and deploy', write: buildAndDeploy, tags: ['test', 'ci'] },
];

/** It is all measured, but the repository moves on. */
const CONFIDENCE = 0.85;

/** Writes what a newcomer needs to know of a repository into its brain. */
export async function onboard(
  input: { repo_id?: string; name?: string; agent_id?: string },
  services: AnalysisServices & { brains: Brains },
  caller: Caller,
): Promise<Onboarded> {
  const checkout = await services.checkouts.open(input, caller);
  const { repoId } = checkout;
  if (!checkout.complete) {
    const fix = {
      agent: 'Wait for it, as index_directory does with wait: true, and call again.',
      window: 'Wait until it is indexed, and try again.',
    };
    throw new CairnError('conflict', `The index of ${repoId} is not complete yet.`, fix);
  }
  const name = input.name ?? repoId;
  const survey = await surveyProject(name, checkout, services);
  const files = filesOf(survey, isoNow(services.clock));

  const brain = (await services.brains.viewOf(repoId)).brainFor();
  const old = files.flatMap(({ path }) => brain.get(path) ?? []);
  const ids = (await inSlices(replaceFiles(brain, old, files))).map(({ id }) => id);
  brain.meta.log([{ op: 'onboard', paths: ids }], input.agent_id ?? caller.agentId);
  const overview = files.at(-1)!.body;
  return {
    repo_id: repoId,
    name,
    map: ids.at(-1)!,
    chunks: ids.slice(0, -1),
    overview,
    archived: old.length,
  };
}

/** The five chunks, and then the map. */
function filesOf(survey: Survey, indexed_at: string): NewFile[] {
  const { name, description } = survey;
  const source = `project-${slugOf(name)}`;
  const shared = { confidence: CONFIDENCE, indexed_at };
  const clean = (...parts: string[]): string => withoutSecrets(parts.join('\n\n')).text;

  const chunks: NewFile[] = [];
  const entries: string[] = [];
  for (const [index, { slug, title, write, tags }] of CHAPTERS.entries()) {
    const { summary, sections } = write(survey);
    const chunk_id = `${source}/chunk-00${index + 1}-${slug}`;
    const path = posix.join(EXTRACTED, `${chunk_id}.md`);
    const contains = [...slug.split('-'), ...tags, slugOf(name)];
    const fields = { source, source_type: 'project', chunk_id, contains, ...shared };
    chunks.push({ path, fields, body: clean(`# ${title} of ${name}`, summary, ...sections) });
    entries.push(`## ${title}\n\n${summary}\n\n[[${path}]]`);
  }

  const fields = {
    title: name,
    contains: ['project', 'overview', 'onboarding', slugOf(name)],
    source_chunks: chunks.map(({ path }) => path),
    source_hashes: Object.fromEntries(chunks.map(({ path, body }) => [path, textHashOf(body)])),
    ...shared,
  };
  const opening = description ?? `A map of ${name}, measured from its code and manifests.`;
  const body = clean(`# ${name}`, opening, ...entries);
  return [...chunks, { path: `wiki/projects/${slugOf(name)}.md`, fields, body }];
}
