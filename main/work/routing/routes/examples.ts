import { readFileSync } from 'node:fs';
import { assetPath } from '../../../platform/installation';
import { decodeText } from '../../../platform/text';

/** The lines under each `[heading]` of the examples that come with Cairn. */
export function readExampleSets(): Map<string, string[]> {
  const [, ...sets] = decodeText(readFileSync(assetPath('route-examples.txt'))).split(/^\[/m);
  return new Map(
    sets.map((set) => {
      const [heading = '', ...lines] = set.trim().split('\n');
      return [heading.slice(0, -1), lines];
    }),
  );
}
