/** What the hooks say of the uses that a session's saves have broken. */
import type { BrokenUse, Checkout } from '../../code';
import { within } from '../../platform/clock';
import { groupBy } from '../../platform/collections';
import { clipped, oneLine, withMore } from '../../platform/wording';
import { breaksIn } from '../value/deliveries';
import type { OpenBreak } from './breakage';
import type { Fact, Hook } from './hook';

const MAX_LINES = 4;
const MAX_PLACES = 6;
const LINE_LENGTH = 500;
/** A check that is still running must not cost a prompt its context. */
export const PROMPT_WAIT_MS = 40;

export async function newlyBroken(hook: Hook, checkouts: readonly Checkout[]): Promise<Fact[]> {
  const { services, session } = hook;
  const found = await Promise.all(
    checkouts.map((each) => services.breakage.brokenBy(session, each)),
  );
  const untold = found.flat().filter(({ key }) => !session.shown.has(key));
  return telling(hook, 'Your change broke these uses (types are not checked):', untold, '');
}

/** For the agent, with its next prompt. */
export async function stillBroken(hook: Hook): Promise<Fact[]> {
  const { services, session, checkout } = hook;
  if (!checkout || session.subagentId) return [];
  let open: OpenBreak[] = [];
  const asking = services.breakage.brokenBy(session, checkout).then((found) => (open = found));
  await within(services.clock, PROMPT_WAIT_MS, asking);
  const untold = open.filter(({ key }) => !session.shown.has(`${key} prompt`));
  return telling(hook, 'Still broken by your earlier changes:', untold, ' prompt');
}

/** For the person. What is only possible is said once, since it may be no fault at all. */
export async function leftBroken(hook: Hook): Promise<Fact[]> {
  const { services, session, checkout } = hook;
  if (!checkout || session.subagentId) return [];
  const open = (await services.breakage.brokenBy(session, checkout)).filter(
    ({ key, certainty }) => certainty === 'confirmed' || !session.shown.has(`${key} person`),
  );
  return telling(hook, "Cairn: this session's changes leave these uses broken:", open, ' person');
}

function telling({ session }: Hook, heading: string, open: OpenBreak[], occasion: string): Fact[] {
  if (open.length === 0) return [];
  const onDelivery = (): void => {
    for (const { key } of open) session.shown.add(key).add(key + occasion);
  };
  return [
    {
      line: [heading, ...useLines(open, MAX_LINES, 'cairn check')].join('\n'),
      deliveries: breaksIn(open),
      onDelivery,
    },
  ];
}

/** A line for each fault, with its places. `command` lists the rest. */
export function useLines(
  all: readonly (BrokenUse & { remark?: string })[],
  most: number,
  command: string,
): string[] {
  const lines = Array.from(
    groupBy(all, ({ certainty, message }) =>
      certainty === 'possible' ? `Possibly: ${message}` : message,
    ),
    ([message, uses]) => {
      const places = [...new Set(uses.map((use) => placeOf(use) + (use.remark ?? '')))];
      const shown = withMore(places.slice(0, MAX_PLACES), places.length);
      return clipped(oneLine(`- ${message}: ${shown.join(', ')}`), LINE_LENGTH);
    },
  );
  return withMore(lines.slice(0, most), lines.length, `, which \`${command}\` lists`);
}

function placeOf({ file_path, line, symbol_id }: BrokenUse): string {
  const holder = symbol_id.slice(file_path.length + 1);
  return `${file_path}:${line}${holder && ` (${holder})`}`;
}
