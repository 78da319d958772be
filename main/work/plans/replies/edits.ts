import { counted } from '../../../platform/wording';
import type { Step } from '../plan';
import type { Edit } from './clauses';

/** Why these edits cannot be made, if they cannot. */
export function objectionTo(edits: Edit[], steps: Step[]): string | undefined {
  const missing = edits.flatMap((edit) => edit.steps).find((number) => !steps[number - 1]);
  if (missing !== undefined) {
    return `There is no step ${missing}: the plan has ${counted(steps.length, 'step')}.`;
  }
  const replaced = [...named(edits, 'replace'), ...named(edits, 'extend')];
  const contested =
    [...named(edits, 'only'), ...replaced].find((number) => !isKept(edits, number)) ??
    replaced.find((number, index) => replaced.indexOf(number) < index);
  if (contested !== undefined) return `The reply asks two different things of step ${contested}.`;
  if (edited(steps, edits).length === 0) return 'That would leave no step. To refuse, say "deny".';
  return undefined;
}

/** Makes every edit by the numbers that the person saw, and only then renumbers. */
export function edited(steps: Step[], edits: Edit[]): Step[] {
  const addedAfter = (number: number): Step[] =>
    edits.flatMap((edit) =>
      edit.kind === 'add' && edit.after === number
        ? { number, description: edit.text, files: [], status: 'todo' }
        : [],
    );
  const all = steps.flatMap((step) => [
    ...(isKept(edits, step.number) ? [withApproach(step, edits)] : []),
    ...addedAfter(step.number),
  ]);
  return [...addedAfter(0), ...all].map((step, index) => ({ ...step, number: index + 1 }));
}

/** The edits as sentences that still make sense after the steps are renumbered. */
export function decisionsOf(edits: Edit[], steps: Step[]): string[] {
  const dropped = steps.filter(({ number }) => !isKept(edits, number));
  const changeOf = (edit: Edit): string[] => {
    const before = steps[(edit.steps[0] ?? 0) - 1]?.description;
    if (edit.kind === 'replace') return [`Instead of "${before}": ${edit.text}`];
    if (edit.kind === 'extend') return [`With "${before}": ${edit.text}`];
    return edit.kind === 'add' ? [`Added: ${edit.text}`] : [];
  };
  return [
    ...dropped.map(({ description }) => `Dropped: ${description}`),
    ...edits.flatMap(changeOf),
  ];
}

function withApproach(step: Step, edits: Edit[]): Step {
  for (const edit of edits) {
    if (!edit.steps.includes(step.number)) continue;
    if (edit.kind === 'extend')
      return { ...step, description: `${step.description}; ${edit.text}` };
    if (edit.kind !== 'replace') continue;
    return { ...step, description: edit.text, replaces: step.replaces ?? step.description };
  }
  return step;
}

function isKept(edits: Edit[], number: number): boolean {
  const only = named(edits, 'only');
  return !named(edits, 'skip').includes(number) && (only.length === 0 || only.includes(number));
}

function named(edits: Edit[], kind: Edit['kind']): number[] {
  return edits.flatMap((edit) => (edit.kind === kind ? edit.steps : []));
}
