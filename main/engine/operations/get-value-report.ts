import { z } from 'zod';
import type { Checkouts } from '../../code';
import { isoTime, type Clock } from '../../platform/clock';
import { sumOf } from '../../platform/collections';
import { operationsUsing } from '../../platform/registry/operation';
import { CHARACTERS_PER_TOKEN, counted } from '../../platform/wording';
import { KEPT_DAYS, type ValueLedger } from '../value/ledger';
import type { Span, Usage } from '../value/store';

const FORMULA =
  'what a grep and a bounded read would have cost, less all answers, hooks and the standing ' +
  'cost, in tokens at four characters each';
const NAMED_IN_TEXT = 10;

interface Services {
  ledger: ValueLedger;
  checkouts: Checkouts;
  clock: Clock;
}

const defineOperation = operationsUsing<Services>();

const days = z.int().min(1).max(KEPT_DAYS).default(30).describe('Counting today.');

const getValueReport = defineOperation({
  name: 'get_value_report',
  description:
    'Use when asked what Cairn has done and cost: breaks caught, repeats averted, notes delivered, ' +
    'calls, and an estimate of the context avoided, which may be negative. It covers every ' +
    'repository unless repo_id names one.',
  effect: 'reads',
  input: { days },
  run(input, services, caller) {
    const repoId = input.repo_id && services.checkouts.refOf(input.repo_id, caller).repoId;
    const span = spanOf(services.clock, input.days, repoId);
    const store = services.ledger.flushed();
    const byTool = store.usageBy('tool', span);
    const total = (field: Exclude<keyof Usage, 'name'>) => sumOf(byTool, (tool) => tool[field]);
    const sizes = store.fileSizes(span);
    const fileCharacters = sumOf(sizes, (size) => size);
    const charactersOf = (kind: 'hook' | 'standing') =>
      sumOf(store.usageBy('tool', span, kind), (each) => each.answer_characters);
    const [hooks, standing] = [charactersOf('hook'), charactersOf('standing')];
    const cost = total('answer_characters') + hooks + standing;
    const avoided = total('baseline_characters') - cost;
    return {
      since: isoTime(span.since),
      breaks_caught: store.delivered('break', span),
      repeats_averted: store.delivered('repeat', span),
      notes_delivered: store.delivered('note', span),
      calls: total('calls'),
      graph_facts: total('facts'),
      files_referred: sizes.length,
      file_characters: fileCharacters,
      answer_characters: total('answer_characters'),
      hook_characters: hooks,
      standing_characters: standing,
      cost_characters: cost,
      baseline_characters: total('baseline_characters'),
      // Adding zero turns a negative zero into a plain one.
      estimated_tokens_avoided: Math.round(avoided / CHARACTERS_PER_TOKEN) + 0,
      estimate: true,
      formula: FORMULA,
      by_tool: byTool,
      by_agent: store.usageBy('agent', span),
      by_day: store.usageBy('day', span).sort((a, b) => a.name.localeCompare(b.name)),
    };
  },
  toText: (report, input) =>
    [
      `In ${counted(input.days, 'day')}: ${counted(report.breaks_caught, 'break')} caught, ` +
        `${counted(report.repeats_averted, 'repeat')} averted (warnings of a dead end), ` +
        `${counted(report.notes_delivered, 'note')} delivered.`,
      `Cost: ${counted(report.answer_characters, 'character')} in ${counted(report.calls, 'call')}, ` +
        `${figure(report.hook_characters)} in hooks, ${figure(report.standing_characters)} standing. ` +
        `Grep and reads would have cost about ${figure(report.baseline_characters)}.`,
      `Context avoided, an estimate: ${counted(report.estimated_tokens_avoided, 'token')} (${FORMULA}).`,
      ...usageLines('By tool', report.by_tool),
      ...usageLines('By agent', report.by_agent),
    ].join('\n'),
});

const getCallTimeline = defineOperation({
  name: 'get_call_timeline',
  description: "Gives the number of agents' calls for each day, tool and agent.",
  audience: 'window',
  effect: 'reads',
  input: { days },
  run: (input, { ledger, clock }) => ({
    results: ledger.flushed().timeline(spanOf(clock, input.days, input.repo_id)),
  }),
  toText: ({ results }) =>
    results.map(({ day, tool, agent, calls }) => `${day} ${tool} ${agent} ${calls}`).join('\n'),
});

export const valueOperations = [getValueReport, getCallTimeline];

/** From a local midnight, so that the first day is a whole one. */
function spanOf(clock: Clock, dayCount: number, repoId: string | undefined): Span {
  const start = new Date(clock.now());
  start.setHours(0, 0, 0, 0);
  start.setDate(start.getDate() - dayCount + 1);
  return { since: start.getTime(), repoId: repoId ?? null };
}

function figure(count: number): string {
  return count.toLocaleString('en-US');
}

function usageLines(heading: string, usage: Usage[]): string[] {
  const busiest = usage.slice(0, NAMED_IN_TEXT);
  const named = busiest.map(({ name, calls }) => `${name || 'unnamed'} ${calls}`);
  const others = usage.length - busiest.length;
  if (others > 0) named.push(`and ${counted(others, 'other')}`);
  return named.length > 0 ? [`${heading}: ${named.join(', ')}`] : [];
}
