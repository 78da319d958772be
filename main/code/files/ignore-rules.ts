import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { gitLocationAt, isLinkedWorktree } from '../../platform/git/location';
import { childOf, nameOf, parentOf, ROOT } from '../../platform/paths';
import { PatternLayer, type Rule, type Verdict } from './pattern-layer';
import { DEFAULTS_SOURCE, readPatterns, type RuleSources } from './rule-sources';

/** A file that marks its folder as a tool's own, whatever the folder is called. */
const MARKERS = ['pyvenv.cfg', 'conda-meta', 'CACHEDIR.TAG'];

/** Adding, changing or removing one of these can change which files are indexed. */
export const RULE_FILE_NAMES = new Set([
  '.gitignore',
  '.cairnignore',
  '.git',
  '.gitmodules',
  ...MARKERS,
]);

const GIT_FOLDER: Rule = { source: DEFAULTS_SOURCE, pattern: '.git' };

interface Folder {
  /** Set when nothing in the folder is indexed. */
  excludedBy?: Rule;
  /** Set when only what git tracks in it is. */
  untrackedExcludedBy?: Rule;
  /** From .cairnignore and the setting, the strongest first. These apply to tracked files too. */
  own: PatternLayer[];
  /** From git and the defaults, the strongest first. */
  standard: PatternLayer[];
  children: Map<string, Folder>;
}

/** Says which paths of a checkout are left out, and by what. It reads each ignore file once. */
export class IgnoreRules {
  private readonly top: Folder;
  /** Tracked files that a pattern matches, and the folders above them. */
  private readonly tracked = new Set<string>();

  constructor(
    readonly root: string,
    private readonly sources: RuleSources,
  ) {
    for (const file of sources.tracked) {
      for (let path = file; path !== ROOT; path = parentOf(path)) this.tracked.add(path);
    }
    const { setting, fallbacks, ignoreCase } = sources;
    this.top = this.enter(
      ROOT,
      PatternLayer.of(setting, ROOT, ignoreCase),
      fallbacks.flatMap((list) => PatternLayer.of(list, ROOT, ignoreCase)),
    );
  }

  excluding(path: string, isFolder: boolean): Rule | undefined {
    if (isFolder) return this.folder(path).excludedBy;
    return this.judge(this.folder(parentOf(path)), path, false).excludedBy;
  }

  /** Whether the `.gitmodules` of a folder above lists it. */
  isSubmodule(path: string): boolean {
    for (let folder = path; folder !== ROOT;) {
      folder = parentOf(folder);
      const listing = readPatterns(join(this.root, folder, '.gitmodules'));
      const listed = [...listing.matchAll(/^\s*path\s*=\s*"?(.*?)\/?"?\s*$/gm)];
      if (listed.some(([, name = '']) => childOf(folder, name) === path)) return true;
    }
    return false;
  }

  /** Makes it look again at a folder that has been replaced. */
  forget(path: string): void {
    this.folder(parentOf(path)).children.delete(nameOf(path));
  }

  private folder(path: string): Folder {
    if (path === ROOT) return this.top;
    const parent = this.folder(parentOf(path));
    if (parent.excludedBy) return parent;
    let folder = parent.children.get(nameOf(path));
    if (!folder) parent.children.set(nameOf(path), (folder = this.examine(parent, path)));
    return folder;
  }

  private examine(parent: Folder, path: string): Folder {
    const exclusion = this.judge(parent, path, true);
    if (exclusion.excludedBy) return { ...exclusion, own: [], standard: [], children: new Map() };
    const inherit = (layers: PatternLayer[]): PatternLayer[] =>
      layers.map((layer) => layer.within(path));
    // As in git, a repository inside another does not heed that one's .gitignore.
    const isNested = existsSync(join(this.root, path, '.git'));
    const standard = parent.standard.filter(
      ({ source }) => !isNested || !source.endsWith('.gitignore'),
    );
    return { ...exclusion, ...this.enter(path, inherit(parent.own), inherit(standard)) };
  }

  private enter(path: string, own: PatternLayer[], standard: PatternLayer[]): Folder {
    const read = (name: string): PatternLayer[] => {
      const list = { source: childOf(path, name), text: readPatterns(join(this.root, path, name)) };
      return PatternLayer.of(list, path, this.sources.ignoreCase);
    };
    return {
      own: [...read('.cairnignore'), ...own],
      standard: [...read('.gitignore'), ...standard],
      children: new Map(),
    };
  }

  private judge(
    parent: Folder,
    path: string,
    isFolder: boolean,
  ): Pick<Folder, 'excludedBy' | 'untrackedExcludedBy'> {
    if (parent.excludedBy) return { excludedBy: parent.excludedBy };
    if (nameOf(path) === '.git') return { excludedBy: GIT_FOLDER };

    const own = firstVerdict(parent.own, path, isFolder);
    if (own) return own === 'keep' ? {} : { excludedBy: own };

    const standard = parent.untrackedExcludedBy ?? firstVerdict(parent.standard, path, isFolder);
    const pattern = standard === 'keep' ? undefined : standard;
    const rule = pattern ?? (isFolder ? this.ruleForContents(path) : undefined);
    return this.tracked.has(path) ? { untrackedExcludedBy: rule } : { excludedBy: rule };
  }

  private ruleForContents(path: string): Rule | undefined {
    const absolute = join(this.root, path);
    const because = (why: string): Rule => ({
      source: `${DEFAULTS_SOURCE}, as ${why}`,
      pattern: `/${path}/`,
    });
    if (isLinkedWorktree(gitLocationAt(absolute))) {
      return because('a worktree has a graph of its own');
    }
    const marker = MARKERS.find((name) => existsSync(join(absolute, name)));
    return marker ? because(`it holds ${marker}`) : undefined;
  }
}

function firstVerdict(layers: PatternLayer[], path: string, isFolder: boolean): Verdict {
  for (const layer of layers) {
    const verdict = layer.judge(path, isFolder);
    if (verdict) return verdict;
  }
  return undefined;
}
