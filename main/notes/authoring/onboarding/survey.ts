import {
  communities,
  rankedProcesses,
  type AnalysisServices,
  type Checkout,
  type Community,
  type RankedProcess,
} from '../../../code';
import { readFrontMatter } from '../../../platform/front-matter';
import { recordsOf, tryGit } from '../../../platform/git/run-git';
import { clipped, oneLine } from '../../../platform/wording';
import { ProjectFiles } from '../project-files';
import { projectLayout, type Layout } from './layout';
import { readManifests, type Manifest } from './manifests';

/** All that is measured of a project before anything is written about it. */
export interface Survey {
  name: string;
  /** In its own words, from a manifest or the README. */
  description: string | undefined;
  files: ProjectFiles;
  manifests: Manifest[];
  layout: Layout;
  communities: Community[];
  processes: RankedProcess[];
  /** The subjects of its latest commits. */
  commits: string[];
}

export async function surveyProject(
  name: string,
  checkout: Checkout,
  { analyses }: AnalysisServices,
): Promise<Survey> {
  const files = await ProjectFiles.list(checkout);
  const manifests = readManifests(files);
  const log = ['log', '-z', '--no-merges', '--max-count=200', '--format=%s'] as const;
  const declared = manifests.find(({ path, description }) => description && !path.includes('/'));
  return {
    name,
    description: readmeOpening(files) ?? declared?.description,
    files,
    manifests,
    layout: await analyses.current(checkout, projectLayout),
    communities: await analyses.current(checkout, communities),
    processes: await analyses.current(checkout, rankedProcesses),
    commits: checkout.isGit ? recordsOf(await tryGit(checkout.root, log)) : [],
  };
}

/** Its first paragraph of prose, past headings and badges. */
function readmeOpening(files: ProjectFiles): string | undefined {
  const [path] = files.matching(/^readme(\.\w+)?$/i);
  const { body } = readFrontMatter(path ? files.read(path) : '');
  const prose = body
    .replace(/^#.*/gm, '')
    .split(/\n\s*\n/)
    .slice(0, 10)
    .map(oneLine)
    .find((paragraph) => /^[*_`]*\p{L}/u.test(paragraph) && paragraph.split(' ').length >= 6);
  return prose && clipped(prose, 500);
}
