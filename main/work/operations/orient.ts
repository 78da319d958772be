import { z } from 'zod';
import {
  COLD_START_COUNT,
  checkoutIfAny,
  problemLines,
  similarTasks,
  tagsOf,
  TASK_TYPES,
  taskTypeOf,
  type LessonServices,
} from '../../notes';
import { needsApproval } from '../plans/approval';
import { operationsUsing } from '../../platform/registry/operation';
import type { PlaceServices } from '../places';
import type { Guide } from '../routing/guide';
import { adviceFor, menuOf } from '../routing/advice';
import { blastRadiusOf } from '../routing/blast-radius';
import { planServers } from '../routing/servers';
import { isAtLeast, sizeOf } from '../routing/size';
import type { Orientation } from '../routing/orientation';
import { orientationText, summaryOf } from '../routing/text';

/** A route that is less sure than this brings no servers of its own. */
const LIKELY = 0.4;
const MAX_PATTERNS = 5;
const MAX_EVIDENCE = 5;
/** A task's start says what it is about. */
const MAX_TASK_LENGTH = 4000;

const defineOperation = operationsUsing<LessonServices & PlaceServices & { guide: Guide }>();

export const orient = defineOperation({
  name: 'orient',
  description:
    'Use before starting a task: lessons from similar work, its size, the route to take, the ' +
    'servers it needs and whether it needs approval.',
  effect: 'reads',
  input: {
    task: z.string().trim().min(1).describe("In the user's words."),
    task_type: z.enum(TASK_TYPES).optional(),
    tags: z.array(z.string()).optional(),
  },
  async run(input, services, caller): Promise<Orientation> {
    const { guide, lessons, notes, settings } = services;
    const { router } = guide;
    const { named, rest: task } = router.commandIn(input.task.slice(0, MAX_TASK_LENGTH));
    const checkout = checkoutIfAny(services.checkouts, input.repo_id, caller);
    const [view, meaning, radius, roles] = await Promise.all([
      notes.viewOf(checkout),
      guide.meaningOf(task || input.task),
      checkout &&
        blastRadiusOf(services, checkout.root, task + input.task.slice(MAX_TASK_LENGTH), caller),
      guide.roles(),
    ]);

    const request = router.read(task);
    const first = await router.route(request, named, meaning);
    const { size, reason: size_reason } = sizeOf(request, first.route, radius);
    const outgrown = !named && isAtLeast(size, 'medium') ? first.route.whenLarger : undefined;
    const larger = router.book.routes.find(({ name }) => name === outgrown);
    const routing = larger
      ? { ...first, route: larger, reason: `${larger.description}. ${size_reason}` }
      : first;

    const serverOf = (role: string): string =>
      roles.find((each) => each.role === role)?.server ?? role;
    const { steps, goesOut } = planServers(
      request.text,
      router.book.roles,
      routing.confidence >= LIKELY ? routing : undefined,
      serverOf,
    );
    const waits = needsApproval(size, settings.current);
    const byMode = `The approval mode is ${settings.current['execution.approval_mode']}, and the task is ${size}.`;

    const topic = {
      text: task,
      taskType: input.task_type,
      likelyType: input.task_type ?? taskTypeOf(task) ?? routing.route.taskType,
      tags: tagsOf(input.tags ?? []),
    };
    const { matches, best: experiences, ...similar } = await similarTasks(view, lessons, topic);
    await lessons.anchorsCaughtUp(experiences);
    const patterns = similar.patterns
      .slice(0, MAX_PATTERNS)
      .map((pattern) => ({ ...pattern, evidence: pattern.evidence.slice(-MAX_EVIDENCE) }));

    const orientation = {
      experiences: experiences.map((each) => ({ ...each, anchor_states: lessons.anchorsOf(each) })),
      patterns,
      recurring_issues: patterns.filter(({ category }) => category === 'recurring_issues'),
      size,
      size_reason,
      blast_radius: radius,
      route: adviceFor(
        routing,
        { task, request, symbol: radius?.guessed ? undefined : radius?.symbols[0] },
        router.book,
        settings.current,
      ),
      servers: [...new Set(steps.map(({ server }) => server))],
      server_steps: steps,
      needs_approval: goesOut || waits,
      approval_reason: goesOut ? 'It sends, publishes or deploys.' : waits ? byMode : undefined,
      cold_start: lessons.store.all().length < COLD_START_COUNT,
      problems: [...guide.problems(), ...lessons.problems()],
    };
    return { ...orientation, summary: summaryOf(orientation, matches) };
  },
  toText: orientationText,
});

export const getRouting = defineOperation({
  name: 'get_routing',
  description: 'Gives the routes that orient chooses from, and the server that each role maps to.',
  audience: 'window',
  effect: 'reads',
  input: {},
  run: async (_, { guide }) => ({
    path: guide.file.path,
    routes: menuOf(guide.router.book),
    roles: await guide.roles(),
    problems: guide.problems(),
  }),
  toText: ({ routes, roles, problems }) =>
    [
      ...routes.map(({ name, description }) => `/${name}: ${description}`),
      ...roles.map(({ role, server }) => `${role}: ${server ?? 'no server'}`),
      ...problemLines(problems),
    ].join('\n'),
});
