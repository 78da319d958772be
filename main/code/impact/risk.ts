import { counted } from '../../platform/wording';
import type { BrokenUse } from '../breaks/broken-use';
import type { Node } from '../graph/reading/graph';
import { DOUBT } from '../graph/reading/steps';
import type { Reached } from '../graph/reading/walk';
import type { Impact, Risk } from '../graph/results';

export interface Evidence {
  starts: readonly Node[];
  affected: readonly Reached[];
  direction: Impact['direction'];
  /** Unresolved calls of the changed names that `affected` leaves out. */
  unresolved: number;
  /** Symbols that use something that was deleted. */
  broken: number;
  tested: boolean;
  blindSpots: readonly string[];
}

/** Reaching any one of these counts, outside tests and without guesses, gives the level. */
const LEVELS = [
  { level: 'high', direct: 10, symbols: 40, files: 10 },
  { level: 'medium', direct: 3, symbols: 10, files: 3 },
] as const;

const MANY_SERVICES = 3;
const NO_DEPENDENTS = 'Nothing in this repository depends on it; a framework or outside code may.';

/** Guesses never raise the level, but they forbid `low`. */
export function assessRisk(evidence: Evidence): Risk {
  const { affected, broken } = evidence;
  const known = affected.filter(({ doubt, node }) => doubt < DOUBT.guess && !node.file.isTest);
  const direct = known.filter(({ distance }) => distance === 1).length;
  const files = new Set(known.map(({ node }) => node.file)).size;
  const bySize = LEVELS.find(
    (least) => direct >= least.direct || known.length >= least.symbols || files >= least.files,
  );

  const doubts = doubtsIn(evidence);
  const size =
    `It is known to reach ${counted(known.length, 'symbol')} in ${counted(files, 'file')} ` +
    `outside tests, ${direct.toLocaleString('en-US')} directly.`;
  return {
    level: broken > 0 ? 'high' : (bySize?.level ?? (doubts.length > 0 ? 'unknown' : 'low')),
    reasons: [
      ...(broken > 0 ? [`Deleted code appears to be in use in ${counted(broken, 'place')}.`] : []),
      ...(known.length > 0 ? [size] : []),
      ...doubts,
      ...remarksOn(evidence, doubts.length > 0),
    ],
  };
}

/** No compiler checks a call over HTTP, and its two ends are seldom released together. */
export function withServiceCallers(risk: Risk, callers: readonly { service: string }[]): Risk {
  if (callers.length === 0) return risk;
  const services = new Set(callers.map(({ service }) => service)).size;
  return {
    level: risk.level === 'high' || services >= MANY_SERVICES ? 'high' : 'medium',
    reasons: [
      `It is reached over HTTP from ${counted(services, 'service')}.`,
      ...risk.reasons.filter((reason) => reason !== NO_DEPENDENTS),
    ],
  };
}

/** `subject` says what breaks them. */
export function withBrokenUses(risk: Risk, broken: readonly BrokenUse[], subject = 'It'): Risk {
  if (broken.length === 0) return risk;
  const confirmed = broken.filter(({ certainty }) => certainty === 'confirmed').length;
  const reasons = risk.reasons.filter((reason) => reason !== NO_DEPENDENTS);
  if (confirmed > 0)
    return {
      level: 'high',
      reasons: [...reasons, `${subject} breaks ${counted(confirmed, 'use')}.`],
    };
  const level = risk.level === 'low' ? 'unknown' : risk.level;
  return { level, reasons: [...reasons, `${subject} may break ${counted(broken.length, 'use')}.`] };
}

function doubtsIn({ affected, unresolved, blindSpots }: Evidence): string[] {
  const guessed = affected.filter(({ doubt }) => doubt >= DOUBT.guess).length;
  const doubts = [...blindSpots];
  if (guessed > 0) {
    doubts.push(`${counted(guessed, 'symbol')} may be affected through calls matched by name.`);
  }
  if (unresolved > 0) {
    doubts.push(`${counted(unresolved, 'unresolved call')} of the same name went uncounted.`);
  }
  return doubts;
}

function remarksOn({ starts, affected, direction, tested }: Evidence, doubtful: boolean): string[] {
  if (starts.length === 0 && affected.length === 0) return ['No indexed symbol changes.'];
  if (direction === 'downstream') {
    return affected.length === 0 ? ['It uses nothing else in this repository.'] : [];
  }
  const remarks = tested ? [] : ['No test is known to reach it.'];
  if (affected.length === 0 && !doubtful) {
    remarks.unshift(NO_DEPENDENTS);
  } else if (!doubtful && affected.every(({ node }) => node.file.isTest)) {
    remarks.unshift('In this repository, only tests are known to reach it.');
  }
  return remarks;
}
