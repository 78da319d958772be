import { CairnError } from '../../platform/errors';
import { clipped } from '../../platform/wording';

const PLACEHOLDERS = [
  /^(?:todo|tbd|tbc|tba|fixme|x{3,}|placeholder|fill (?:this |me )?in(?: later)?|to be (?:done|decided|determined))\W*$/i,
  /^(?:todo|tbd):? (?:fill|describe|insert)\b|^lorem ipsum/i,
  /^[.…?_*\s-]+$/,
  /^(?:\[[^[\]"]*\]|<[^<>]*>|\{\{[^{}]*\}\}|\{[\w -]+\})\.?$/,
  /(?<![\w`])[[<](?:describe|insert|fill in|placeholder|todo|tbd)\b[^\]>\n]{0,80}[\]>](?![(`])/i,
];

/** A state is read by an agent that knows nothing else, so a template's stand-ins are refused. */
export function refusePlaceholders(fields: Record<string, string | string[]>): void {
  for (const [field, value] of Object.entries(fields)) {
    const found = [value].flat().find((text) => PLACEHOLDERS.some((each) => each.test(text)));
    if (found === undefined) continue;
    throw new CairnError(
      'invalid_params',
      `"${field}" holds a placeholder: "${clipped(found, 80)}". Nothing was saved.`,
      'Write what is really known, however little, so that a fresh session can carry on.',
      { field },
    );
  }
}
