import { clipped, counted, oneLine } from '../../platform/wording';
import {
  COLD_START_ADVICE,
  experienceLine,
  patternLine,
  problemLines,
  type Experience,
  type Outcome,
} from '../../notes';
import type { RouteAdvice } from './advice';
import type { Orientation } from './orientation';

const MAX_SUMMARY_LINES = 5;

/** Three to five lines: what is known, what it teaches, and how to go on. */
export function summaryOf(
  orientation: Omit<Orientation, 'summary'>,
  matches: readonly Experience[],
): string {
  const { experiences, patterns, size, size_reason, route, cold_start } = orientation;
  const lessonOf = (label: string, outcome: Outcome): string[] => {
    const best = matches.find(
      (experience) => experience.outcome === outcome && experience.lessons.length > 0,
    );
    const isShown = best && experiences.some(({ id }) => id === best.id);
    return isShown ? [`${label}: ${clipped(oneLine(best.lessons[0]!), 200)}`] : [];
  };
  const found =
    experiences.length === 0
      ? 'No similar task is on record.'
      : `${counted(experiences.length, 'similar task')} on record.`;
  const taught = [
    ...patterns.slice(0, 1).map((pattern) => `Pattern: ${patternLine(pattern)}`),
    ...lessonOf('From a failure', 'failure'),
    ...lessonOf('From a success', 'success'),
    ...lessonOf('From a partial success', 'partial'),
  ];
  return [
    cold_start ? `${found} ${COLD_START_ADVICE}` : found,
    ...(taught.length > 0
      ? taught.slice(0, MAX_SUMMARY_LINES - 2)
      : ['Call record_experience afterwards.']),
    `Take the ${nameOf(route)} route. The task is ${size}. ${size_reason}`,
  ].join('\n');
}

/** The summary is left out, as it only repeats these lines. */
export function orientationText(orientation: Orientation): string {
  const { route, size, size_reason, server_steps, approval_reason, experiences, patterns } =
    orientation;
  const steps = server_steps.map(({ order, access, server }) => `${order}. ${access} ${server}`);
  const section = (heading: string, lines: string[]): string[] =>
    lines.length > 0 ? [heading, ...lines.map((line) => `- ${line}`)] : [];
  return [
    `Route: ${nameOf(route)}, confidence ${route.confidence}. ${route.reason}`,
    route.skill && `Skill: ${route.skill}`,
    route.call && `Call: ${route.call.operation} ${JSON.stringify(route.call.arguments)}`,
    route.question && `Ask: ${route.question}`,
    ...(route.menu ?? []).map(({ name, description }) => `/${name}: ${description}`),
    `Size: ${size}. ${size_reason}`,
    steps.length > 0 && `Servers: ${steps.join('; ')}`,
    approval_reason ? `Needs approval. ${approval_reason}` : 'Needs no approval.',
    ...section('Patterns:', patterns.map(patternLine)),
    ...section('Similar tasks:', experiences.map(experienceLine)),
    orientation.cold_start && COLD_START_ADVICE,
    ...problemLines(orientation.problems),
  ]
    .filter(Boolean)
    .join('\n');
}

function nameOf({ name, mode }: RouteAdvice): string {
  return mode ? `${name} (${mode})` : name;
}
