import { readdirSync, readFileSync } from 'node:fs';
import { assetPath } from '../platform/installation';
import { instructionsBlock } from './instructions-block';

/** What `connect` adds to each request to a model, besides the tools: the block and the skills' list. */
export function standingText(command?: string): string {
  const skills = readdirSync(assetPath('skills')).map((name) => {
    const skill = readFileSync(assetPath('skills', name, 'SKILL.md'), 'utf8');
    return `${name}: ${/^description: (.*)/m.exec(skill)?.[1]}`;
  });
  return [instructionsBlock(command), ...skills].join('\n');
}
