import type { Inbox } from '../../../platform/inbox/inbox';
import { clipped, counted } from '../../../platform/wording';
import type { Brain } from '../../sources/brain/brain';
import type { Brains } from '../../sources/brain/brains';
import type { Archived } from '../../sources/brain/store/brain-index';
import type { Archival } from './changes';

interface Listed {
  brain: string;
  files: string[];
}

const KIND = 'archived_unread';
const LASTING_TYPES = new Set(['decision', 'pattern', 'preference']);
/** More than this from one run share an item. */
const MAX_ITEMS = 10;

/** Tells the Inbox of decisions, patterns and preferences that were archived unread. */
export class Unread {
  constructor(
    private readonly inbox: Inbox,
    private readonly brains: Brains,
  ) {
    inbox.define<Listed, never>(KIND, {
      label: 'Archived unread',
      describe: async ({ data }) => {
        const links = (await this.stillArchived(data)).map(({ document, path }) => ({
          label: document.summary,
          view: 'brain',
          params: {
            repo: data.brain,
            tab: 'archive',
            id: document.id + path.slice(document.path.length),
          },
        }));
        const heading =
          links.length > 0 ? 'Archived before any agent read it' : 'No longer archived';
        return {
          blocks: [{ type: 'links', heading, links }],
          actions: [
            { id: 'restore', label: 'Restore', key: 'r' },
            { id: 'dismiss', label: 'Leave archived', key: 'd' },
          ],
        };
      },
      settle: async ({ data }, { action }) => {
        if (action === 'dismiss') return { message: 'Left in the archive.' };
        const brain = brains.open(data.brain);
        const archived = await this.stillArchived(data);
        for (const { path } of archived) brain.usage.record(brain.restore(path).path, 'restored');
        return { message: `Restored ${counted(archived.length, 'memory', 'memories')}.` };
      },
    });
    // One that comes back in any other way, also by an undo, needs nobody any more.
    brains.onChange((brain, changes) => {
      for (const { before, after } of changes) {
        if (before || !after || !LASTING_TYPES.has(after.type)) continue;
        inbox.withdraw(KIND, keyOf(brain, after.path));
      }
    });
  }

  list(brain: Brain, archivals: readonly Archival[], runId: string): void {
    const accessed = brain.usage.all();
    const unread = archivals
      .flatMap(({ file }) => brain.index.archived.get(file ?? '') ?? [])
      .filter(({ document }) => LASTING_TYPES.has(document.type) && !accessed.has(document.path));
    const post = (name: string, title: string, listed: Archived[]): void => {
      const data: Listed = { brain: brain.id, files: listed.map(({ path }) => path) };
      this.inbox.post({ kind: KIND, key: keyOf(brain, name), repoId: brain.repoId, title, data });
    };
    if (unread.length > MAX_ITEMS) {
      return post(runId, `${unread.length} decisions, patterns and preferences`, unread);
    }
    for (const each of unread)
      post(each.document.path, clipped(each.document.summary, 100), [each]);
  }

  /** For a run that is undone. */
  withdraw(brain: Brain, runId: string): void {
    this.inbox.withdraw(KIND, keyOf(brain, runId));
  }

  private async stillArchived({ brain: id, files }: Listed): Promise<Archived[]> {
    const brain = this.brains.open(id);
    await brain.caughtUp();
    return files.flatMap((file) => brain.index.archived.get(file) ?? []);
  }
}

function keyOf(brain: Brain, name: string): string {
  return `${brain.id} ${name}`;
}
