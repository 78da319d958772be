import { declared, optional } from '../extraction/drafts';
import { offer, shared } from '../extraction/shared';
import { forNames, type AnnotationReader, type Framework } from './reading/framework';
import { addStandIn } from './reading/members';

const TASKS = 'celery tasks';
const WAYS_TO_QUEUE =
  'delay delay_on_commit apply_async apply s si signature send send_with_options'.split(' ');

/** Celery, and the queues that copy it: Dramatiq, Huey and RQ. */
export const celery: Framework = {
  id: 'celery',
  families: ['python'],
  mentions: /@[\w.]*(task|actor|job)\b|\.send_task\(/,
  annotations: forNames<AnnotationReader>(
    'task shared_task periodic_task actor job',
    ({ file, templates }, task, annotation) => {
      for (const name of WAYS_TO_QUEUE) addStandIn(task, name, task);
      const module = file.path.replace(/(\/__init__)?\.py$/, '').split('/');
      // The package's root is not known, so the task answers to each name that it could have.
      const names = module.map((_, start) => [...module.slice(start), task.name].join('.'));
      const given = templates.literal(annotation.option('name'));
      for (const name of given ? [given] : names) offer(file, TASKS, name, declared(task));
    },
  ),
  calls: {
    send_task({ file, templates }, call) {
      const name = templates.literal(call.argument(0));
      if (name) file.imply(optional(shared(TASKS), name), call.site);
    },
  },
};
