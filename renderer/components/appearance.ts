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

/** One of the hues that only tell things apart. */
export function colourOfHue(hue: number): string {
  return `var(--community-${hue})`;
}
