import type { Component } from 'svelte';

/** A Lucide icon. */
export type Icon = Component<{ size?: number }>;

/** What a colour says about a state. */
export type Tone = 'neutral' | 'accent' | 'good' | 'warning' | 'danger';

/** What a list beside a pane shows of one item. */
export interface Row {
  title: string;
  about: string;
  time?: string;
  tone?: Tone;
}

/** How many hues there are that only tell things apart: one for each `--community-` token. */
export const HUES = 10;

export function colourOfHue(hue: number): string {
  return `var(--community-${hue})`;
}
