import { wikilinksIn } from '../../../wikilinks';
import type { Document } from './document';

const LINK_TYPES = [
  'contradicts',
  'supersedes',
  'supports',
  'caused-by',
  'extends',
  'depends-on',
] as const;

export type LinkType = (typeof LINK_TYPES)[number];

export interface Link {
  /** As written: a path or a file's bare name, with or without `.md`, perhaps after `global:`. */
  target: string;
  type?: LinkType;
}

export interface Backlink {
  source: Document;
  type?: LinkType;
}

/** Each once. */
export function linksIn(body: string, supersedes: readonly string[]): Link[] {
  const written = [
    ...wikilinksIn(body),
    ...supersedes.map((target) => `supersedes::${target.replace(/^\[\[|\]\]$/g, '')}`),
  ];
  const links = written.map(readLink).filter(({ target }) => target !== '');
  return [...new Map(links.map((link) => [`${link.type} ${keyOf(link.target)}`, link])).values()];
}

/** What a target and an id have in common when the one names the other. */
export function keyOf(target: string): string {
  return target.normalize().toLowerCase().replace(/\.md$/, '');
}

/** Files the links of many documents by what they point at. */
export class LinkIndex {
  /** The documents that supersede any other. */
  readonly corrections = new Set<Document>();

  private readonly byTarget = new Map<string, Backlink[]>();

  add(source: Document): void {
    for (const { target, type } of source.links) {
      if (type === 'supersedes') this.corrections.add(source);
      const key = keyOf(target);
      const links = this.byTarget.get(key) ?? [];
      links.push({ source, type });
      this.byTarget.set(key, links);
    }
  }

  remove(source: Document): void {
    this.corrections.delete(source);
    for (const key of source.links.map(({ target }) => keyOf(target))) {
      const others = this.to(key).filter((link) => link.source !== source);
      if (others.length > 0) this.byTarget.set(key, others);
      else this.byTarget.delete(key);
    }
  }

  to(key: string): Backlink[] {
    return this.byTarget.get(key) ?? [];
  }
}

export function readLink(inner: string): Link {
  const [named = ''] = inner.split(/[|#]/, 1);
  const [, prefix = '', rest = ''] = /^([^:]*)::(.*)$/.exec(named) ?? [];
  const type = LINK_TYPES.find((each) => each === prefix.trim().toLowerCase());
  const target = (type ? rest : named).trim().replace(/^global::/, 'global:');
  return { target: target.replaceAll('\\', '/').replace(/^\.?\//, ''), type };
}
