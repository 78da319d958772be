const PREFIX = 'draft:';

/** Half-written text, kept outside the page so that it outlasts a view, a reload and a restart. */
export const drafts = {
  read: (key: string): string | undefined => localStorage.getItem(PREFIX + key) ?? undefined,
  keep: (key: string, text: string): void => localStorage.setItem(PREFIX + key, text),
  drop: (key: string): void => localStorage.removeItem(PREFIX + key),
};

/** A form's fields. Those that have been changed are kept, and are there when it is next opened. */
export class FormDraft<Fields extends Record<string, string>> {
  readonly fields: Fields;

  constructor(
    private readonly key: string,
    private readonly initial: Fields,
  ) {
    const kept = JSON.parse(drafts.read(key) ?? '{}') as Partial<Fields>;
    this.fields = $state({ ...initial, ...kept });
    $effect(() => {
      const changed = Object.entries(this.fields).filter(([name]) => this.isChanged(name));
      if (changed.length > 0) drafts.keep(key, JSON.stringify(Object.fromEntries(changed)));
      else this.drop();
    });
  }

  isChanged(name: keyof Fields): boolean {
    return this.fields[name] !== this.initial[name];
  }

  drop(): void {
    drafts.drop(this.key);
  }
}
