import { DAY_MS } from '../../../platform/clock';
import type { Inbox } from '../../../platform/inbox/inbox';
import { counted } from '../../../platform/wording';
import { hasEnded } from '../../retention';
import type { Brain } from '../../sources/brain/brain';
import type { Brains } from '../../sources/brain/brains';
import type { Document } from '../../sources/brain/store/document';
import { seen, type Seen } from './changes';
import type { PlanContext } from './plan';
import type { Records } from './records';

interface Proposal {
  brain: string;
  documents: Seen[];
}

interface Undo {
  /** The paths that were kept, or the files that were archived. */
  kept?: string[];
  files?: string[];
}

const KIND = 'unused_notes';
const UNUSED_DAYS = 30;
const LINKS_SHOWN = 100;

/** Asks the Inbox, in one item for each brain, about what no agent has used. It removes nothing. */
export class Unused {
  constructor(
    private readonly inbox: Inbox,
    private readonly brains: Brains,
    private readonly records: Records,
  ) {
    inbox.define<Proposal, Undo>(KIND, {
      label: 'Unused memories',
      describe: async ({ data }) => {
        const documents = await this.stillUnused(data);
        const links = documents.slice(0, LINKS_SHOWN).map(({ id, summary }) => {
          return { label: summary, view: 'brain', params: { repo: data.brain, id } };
        });
        const more = documents.length - links.length;
        const text = `No agent has been given these in their first ${UNUSED_DAYS} days, or their time is up. They stay in answers unless you archive them.`;
        const heading = more > 0 ? `The first ${links.length}, with ${more} more` : undefined;
        const archive = `Archive ${counted(documents.length, 'memory', 'memories')}`;
        return {
          blocks: [
            { type: 'text', text },
            { type: 'links', heading, links },
          ],
          actions: [
            { id: 'keep', label: 'Keep, and do not ask again', key: 'b' },
            { id: 'archive', label: archive, key: 'a', danger: true },
          ],
        };
      },
      settle: async ({ data }, { action }) => {
        const brain = brains.open(data.brain);
        const paths = (await this.stillUnused(data)).map(({ path }) => path);
        const count = counted(paths.length, 'memory', 'memories');
        if (action === 'keep') {
          records.setMarked('kept', brain.id, paths, true);
          return { message: `Kept ${count}.`, undo: { kept: paths } };
        }
        const files = paths.map((path) => brain.archive(path));
        return { message: `Archived ${count}.`, undo: { files } };
      },
      undo: async ({ data }, { kept = [], files = [] }) => {
        const brain = brains.open(data.brain);
        await brain.caughtUp();
        records.setMarked('kept', brain.id, kept, false);
        for (const file of files) if (brain.index.archived.has(file)) brain.restore(file);
      },
    });
  }

  /** Old documents that nothing uses or points at, and those past their end that no run may archive. */
  find({ stats, now, hasFreshAnchor }: PlanContext): Document[] {
    const { brain, leaving } = stats;
    const kept = this.records.marked('kept', brain.id);
    return brain.documents().filter((document) => {
      const { path, kind, pinned, tier, warning, indexedAt } = document;
      if (kept.has(path) || leaving.has(path)) return false;
      if (hasEnded(document, now) && brain.isAttached(path)) return true;
      if (kind === 'wiki' || pinned || tier === 'semantic' || warning) return false;
      if (now - indexedAt <= UNUSED_DAYS * DAY_MS || stats.useOf(document) > 0) return false;
      return !brain.usage.verdictOn(path) && !hasFreshAnchor(document);
    });
  }

  propose(brain: Brain, documents: readonly Document[]): void {
    if (documents.length === 0) return this.inbox.withdraw(KIND, brain.id);
    const title = `${counted(documents.length, 'memory', 'memories')} that no agent has used`;
    const data: Proposal = { brain: brain.id, documents: documents.map(seen) };
    this.inbox.post({ kind: KIND, key: brain.id, repoId: brain.repoId, title, data });
  }

  /** Without what has been edited or used since. */
  private async stillUnused({ brain: id, documents }: Proposal): Promise<Document[]> {
    const brain = this.brains.open(id);
    await brain.caughtUp();
    const used = brain.usage.all();
    return documents.flatMap(({ path, version }) => {
      const document = brain.index.byPath.get(path);
      const isUnused = !used.has(path) || document?.ttlDays !== undefined;
      return document?.version === version && isUnused ? document : [];
    });
  }
}
