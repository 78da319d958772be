import type { Component } from 'svelte';

/** A Lucide icon. */
export type Icon = Component<{ size?: number }>;

/** What a colour says about a state. */
export type Tone = 'neutral' | 'accent' | 'good' | 'warning' | 'danger';
