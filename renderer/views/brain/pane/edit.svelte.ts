import type { MemoryType, Opened } from '../../../../main/notes';
import { engine } from '../../../engine/engine.svelte';
import { Failure } from '../../../engine/failure';
import type { Query } from '../../../engine/query.svelte';
import { drafts } from '../../../shell/drafts.svelte';
import { GLOBAL } from '../place';

interface Content {
  text: string;
  type: Opened['type'];
  tags: string;
}

export interface Draft extends Content {
  /** What the document held when the edit began. */
  base: Content;
}

/** An edit of one document. It is kept as it is typed, and taken up again when that is opened. */
export class Edit {
  draft = $state<Draft>();
  isOpen = $state(false);

  constructor(
    private readonly place: () => { repo: string; id: string },
    private readonly query: Query<Opened>,
  ) {
    const kept = drafts.read(this.key);
    if (kept) this.draft = JSON.parse(kept) as Draft;
    this.isOpen = kept !== undefined;
    $effect(() => {
      if (this.isChanged) drafts.keep(this.key, JSON.stringify(this.draft));
      else drafts.drop(this.key);
    });
  }

  get isChanged(): boolean {
    const { draft } = this;
    const fields = ['text', 'type', 'tags'] as const;
    return draft !== undefined && fields.some((field) => draft[field] !== draft.base[field]);
  }

  open({ text, type, tags }: Opened): void {
    const base = { text, type, tags: tags.join(', ') };
    this.draft ??= { ...base, base };
    this.isOpen = true;
  }

  /** Keeps what was typed. */
  leave(): void {
    this.isOpen = false;
    if (!this.isChanged) this.draft = undefined;
  }

  discard(): void {
    drafts.drop(this.key);
    this.isOpen = false;
    this.draft = undefined;
  }

  /** Sends only the fields that were changed, and only over the version that is on show. */
  async save(
    { text, type, tags, base }: Draft,
    { id, version, tags: latest }: Opened,
  ): Promise<void> {
    if (!this.isChanged) return this.discard();
    try {
      await engine.invoke('update_memory', {
        repo_id: this.place().repo,
        id,
        version,
        text: text === base.text ? undefined : text,
        type: type === base.type ? undefined : (type as MemoryType),
        tags: tags === base.tags ? undefined : mergedTags(tags, base.tags, latest),
      });
      this.discard();
    } catch (thrown) {
      const failure = Failure.from(thrown);
      if (failure.code !== 'conflict') throw failure;
      this.query.refresh();
      const message = 'It changed a moment ago, so nothing was saved.';
      throw new Failure({ ...failure.body, message, fix: 'Look it over, and save again.' });
    }
  }

  private get key(): string {
    const { repo, id } = this.place();
    return `brain:${id.startsWith(`${GLOBAL}:`) ? GLOBAL : repo}:${id}`;
  }
}

/** Those that were typed, and any that someone else has added meanwhile. */
function mergedTags(typed: string, base: string, latest: string[]): string[] {
  const listed = (text: string): string[] => text.split(',').flatMap((tag) => tag.trim() || []);
  const added = latest.filter((tag) => !listed(base).includes(tag));
  return [...new Set([...listed(typed), ...added])];
}
