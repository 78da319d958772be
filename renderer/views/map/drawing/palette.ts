import { interpolateRgb, range } from 'd3';
import { HUES } from '../../../components/appearance';

/** The design tokens as a canvas needs them: plain colours, for the theme that is in force. */
export class Palette {
  readonly ground: string;
  readonly text: string;
  readonly secondary: string;
  readonly neutral: string;
  readonly accent: string;
  readonly churn: string;
  readonly danger: string;
  readonly hues: string[];
  readonly font: string;
  private readonly tints = new Map<string, string>();

  /** A token is `light-dark(…)` until an element uses it, so each is read through `probe`. */
  constructor(probe: HTMLElement) {
    const read = (token: string): string => {
      probe.style.color = `var(--${token})`;
      return getComputedStyle(probe).color;
    };
    this.ground = read('surface-sunken');
    this.text = read('text');
    this.secondary = read('text-secondary');
    this.neutral = read('stroke');
    this.accent = read('accent');
    this.churn = read('churn');
    this.danger = read('danger');
    this.hues = range(HUES).map((hue) => read(`community-${hue}`));
    this.font = getComputedStyle(probe).fontFamily;
  }

  /** `colour` thinned with the ground, from 0 to 1. It is opaque, so links pass behind it. */
  tint(colour: string, strength: number): string {
    const percent = Math.round(strength * 100);
    const key = colour + percent;
    let tint = this.tints.get(key);
    if (!tint) this.tints.set(key, (tint = interpolateRgb(this.ground, colour)(percent / 100)));
    return tint;
  }
}
