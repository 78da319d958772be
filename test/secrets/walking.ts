/** Calls every operation in the registry, on a home that holds one of everything. */
import { vi } from 'vitest';
import { jsonSchemaOf } from '../../main/platform/registry/input';
import { following } from '../history/support';
import { fillHome } from '../homes/fill';
import { shopRepository } from '../homes/shop';
import { GATE, giveIdentity } from '../notes/team/support';
import { scratchFolder } from '../support/scratch';

/** These act outside the home, or end the engine. None stores what it is given. */
const LEFT_OUT = /connect_agents$|^install_command$|^retry_model$|^restore_backup$|^run_doctor$/;

export async function filledShop() {
  for (const name of ['HOME', 'USERPROFILE']) vi.stubEnv(name, scratchFolder());
  const root = shopRepository();
  giveIdentity(root);
  const shop = await following(root);
  const reads = await fillHome(shop, root);
  const { episodes } = await shop.call('get_episode_replay', { symbol: 'rate' });
  const named = (operation) => reads.find(([name]) => name === operation)[1];
  const known = {
    ...named('browse_memory'),
    ...named('get_plan'),
    ...{ symbol: 'rate', name: 'rate', node: 'rate', touched: ['rate'], file_path: 'tax.py' },
    ...{ episode_id: episodes[1].episode_id, task_id: 'refunds', agent_id: 'agent-a' },
    ...{ query: 'rate', prompt: 'Change the `rate` of tax', task: 'Change the `rate` of tax' },
    ...{ path: root, since: '1000d ago', skill: 'plan', intent: 'refactor/change_signature' },
    ...{ session_id: 'one', agent: 'claude', gate: GATE },
  };

  /** Gives all that a caller could read, whether the call works or fails. */
  async function ask(name: string, input: object) {
    try {
      const answer = await shop.registry.call(name, input, { transport: 'http', cwd: root });
      return { worked: true, text: answer.toText(), json: JSON.stringify(answer.result) };
    } catch (error) {
      return { worked: false, text: error.message, json: JSON.stringify(error.toBody()) };
    }
  }

  const valueOf = (name, field) => {
    if (field.enum) return field.enum[0];
    if (known[name] !== undefined) return known[name];
    if (field.type === 'array') return [valueOf(name, field.items)];
    if (field.type === 'object') return sampleOf(field);
    return { integer: 1, number: 1, boolean: true }[field.type] ?? 'Round `rate` after each line.';
  };
  const sampleOf = ({ properties = {}, required = [] }) => {
    const isGiven = (name) => required.includes(name) || /^(symbol|query|skill)$/.test(name);
    const fields = Object.entries(properties).filter(([name]) => isGiven(name));
    return Object.fromEntries(fields.map(([name, field]) => [name, valueOf(name, field)]));
  };

  /** The value with `words` in one of its texts, for each text that it can have. */
  const plantings = (field, words: string) => {
    if (field.enum) return [];
    if (field.anyOf) return field.anyOf.flatMap((each) => plantings(each, words));
    if (field.type === 'array') return plantings(field.items, words).map((item) => [item]);
    if (field.type !== 'object') return /^(string|undefined)$/.test(field.type) ? [words] : [];
    return Object.entries(field.properties ?? { note: {}, content: {} }).flatMap(([name, inner]) =>
      plantings(inner, words).map((value) => ({ ...sampleOf(field), [name]: value })),
    );
  };

  const walk = shop.registry.operations
    .filter(({ name }) => !LEFT_OUT.test(name))
    .map((operation) => {
      const schema = jsonSchemaOf(operation.input);
      return {
        ...operation,
        sample: sampleOf(schema),
        inputsWith: (words) => plantings(schema, words),
      };
    });
  return { ...shop, ask, walk };
}
