import { join } from 'node:path';
import { writeFiles } from '../../support/scratch';
import { saveRate, teamFact, shopOf, writeTranscript } from './project';
import type { Served } from './served';

/** Makes what a call needs, and gives valid input for it. */
export type Example = () => object | Promise<object>;

const holding = (text: string) => (value: unknown) => JSON.stringify(value).includes(text);

/** For the operations that chance alone would seldom get through. None uses up what another needs. */
export function examplesFor(
  served: Served,
  { root, notes, wakeUrl }: Record<'root' | 'notes' | 'wakeUrl', string>,
): Record<string, Example> {
  const call = (name: string, input = {}) => served.call(name, { repo_id: root, ...input });
  let serial = 0;

  const memory = async () => {
    const { id } = await call('remember', { text: `Queue ${++serial} drains at night.` });
    return { id };
  };
  const lesson = () => ({
    task_type: 'bug',
    description: `Mend importer ${++serial}`,
    outcome: 'success',
    lessons: ['Read the header before the rows.'],
    tags: ['csv'],
  });
  const experience = async () => {
    const { id } = await call('record_experience', lesson());
    return { id };
  };
  const pattern = async () => {
    for (let times = 0; times < 3; times++) await experience();
    return { id: (await call('list_patterns')).results[0].id };
  };
  const plan = async () => {
    const steps = [{ description: 'Model' }, { description: 'Route' }];
    const { plan_id } = await call('propose_plan', { title: 'Add gifts', size: 'medium', steps });
    return { plan_id };
  };
  const approval = async () => {
    const proposed = await plan();
    // An agent may pass on only what the user has typed.
    await served.session(root, 'planning').say('yes');
    return { ...proposed, reply: 'yes' };
  };
  const pausedWork = async () => {
    const { state_id } = await call('pause_work', { skill: `gifts${++serial}`, phase: 1 });
    return { state_id };
  };
  const task = async () => {
    const task_id = `task${++serial}`;
    await call('fleet_add_task', { title: 'Wrap gifts', task_id });
    return { task_id, agent_id: `worker${serial}` };
  };
  const escalation = async () => {
    const name = `disputed${++serial}`;
    writeFiles(root, { [`${name}.py`]: `def ${name}():\n    pass\n` });
    const work = { touched: [name], intent: { refactor: { pattern: 'change_signature' } } };
    for (const operation of ['fleet_publish_intent', 'fleet_record_episode']) {
      for (const agent_id of ['ada', 'bo']) await call(operation, { ...work, agent_id });
    }
    const { results } = await call('fleet_list_escalations');
    const { escalation_id } = results.find(holding(name));
    return { escalation_id };
  };
  const inboxItem = async () => {
    const text = `Build ${++serial} is broken.`;
    await call('fleet_alert', { agent_id: 'ada', text });
    const { item_id } = (await served.call('list_inbox')).results.find(holding(text));
    return { item_id, action: 'dismiss' };
  };
  const episode = async () => {
    saveRate(root, ++serial);
    await call('get_episode_replay', { symbol: 'src/tax.ts:rate' });
    return { episode_id: (await call('list_episodes')).results[0].episode_id };
  };
  const session = async () => {
    const session_id = `session${++serial}`;
    const agent = served.session(root, session_id);
    await agent.say('Add a discount.');
    await agent.edit(`src/discount${serial}.ts`, 'export const discount = () => 0.1;\n');
    return { session_id };
  };
  const repository = async () => {
    const path = shopOf(served, `branch${++serial}`);
    await served.call('index_directory', { path, wait: true, history: false });
    return path;
  };
  const backup = async () => {
    await call('create_backup');
    return { name: (await call('list_backups')).results[0].name };
  };
  const job = async () => ({
    job_id: (await served.call('index_directory', { path: root })).job_id,
  });

  return {
    get_source_window: () => ({ symbol: 'src/tax.ts:rate' }),
    get_process_flow: () => ({ symbol: 'Cart.total' }),
    get_cochange_context: () => ({ symbol: 'src/tax.ts:rate' }),
    get_episode_changes: episode,
    annotate_episode: async () => ({ ...(await episode()), reason: 'It rounds twice.' }),
    restore_symbol: async () => ({ ...(await episode()), symbol: 'src/tax.ts:rate', before: true }),
    forget_history: () => ({ symbol: 'stock/api.py:count' }),
    list_latest_episodes: () => ({ repo_ids: ['shop'] }),

    get_session: session,
    undo_session: async () => ({ ...(await session()), apply: true }),
    forget_session: session,
    import_sessions: () => ({ path: writeTranscript(served, root, ++serial) }),

    recall: () => ({ query: 'rate' }),
    read_memory: memory,
    browse_memory: memory,
    update_memory: async () => ({ ...(await memory()), append: 'And at noon.' }),
    forget: memory,
    async restore_memory() {
      const archived = await memory();
      await call('forget', archived);
      return archived;
    },
    attach_brain: () => ({ path: notes }),
    team_remember: () => ({ ...teamFact(1, '`rate` gives 0.2, never 20.'), distinct: true }),

    record_experience: lesson,
    get_experience: experience,
    correct_experience: async () => ({ ...(await experience()), outcome: 'partial' }),
    delete_experience: experience,
    correct_pattern: async () => ({ ...(await pattern()), pattern: 'Read the header first.' }),
    delete_pattern: pattern,
    import_blackboard() {
      const path = join(served.env.HOME, 'blackboard');
      const record = { task_type: 'bug', task_description: 'Mend the build', outcome: 'failed' };
      writeFiles(path, { 'experiences/one.json': JSON.stringify(record) });
      return { path };
    },

    answer_plan: approval,
    async report_step() {
      const { plan_id } = await call('answer_plan', await approval());
      return { plan_id, step: 1, status: 'done' };
    },
    delete_plan: plan,
    resume_work: pausedWork,
    delete_paused_work: pausedWork,

    fleet_submit_verdict: async () => ({
      ...(await escalation()),
      agent_id: 'ada',
      verdict: { kind: 'defer_to_human', question: 'Whose signature stays?' },
    }),
    fleet_resolve_escalation: async () => {
      const disputed = await escalation();
      await served.session(root, 'planning').say('Ask ada.');
      return { ...disputed, agent_id: 'cy', resolution: 'Ask ada.' };
    },
    async fleet_wake() {
      await call('fleet_update', { agent_id: 'ada', wake_url: wakeUrl });
      return { agent: 'ada' };
    },
    fleet_claim: task,
    fleet_delete_task: task,
    fleet_assign: async () => ({ ...(await task()), for: 'bo' }),
    async fleet_complete() {
      const claimed = await task();
      await call('fleet_claim', claimed);
      return claimed;
    },
    async fleet_unlock() {
      const lock = { agent_id: 'ada', resource: `lock${++serial}.ts` };
      await call('fleet_lock', lock);
      return lock;
    },
    fleet_import: async () => ({ state: await call('fleet_export') }),

    index_directory: () => ({ path: root, wait: true }),
    watch_directory: () => ({ path: root }),
    unwatch_directory: async () => ({ path: await repository() }),
    remove_repository: async () => ({ repo_id: await repository() }),
    check_job_status: job,
    cancel_job: job,
    update_settings: () => ({ settings: { session_days: 30 } }),
    restore_backup: backup,
    async cancel_restore() {
      await call('restore_backup', await backup());
      return {};
    },
    connect_agents: () => ({ agents: ['claude'] }),
    settle_inbox_item: inboxItem,
    async undo_inbox_item() {
      const settled = await inboxItem();
      await call('settle_inbox_item', settled);
      return { item_id: settled.item_id };
    },
  };
}
