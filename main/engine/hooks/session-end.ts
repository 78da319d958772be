import { atTurnEnd } from './consequences';
import type { Fact, Hook } from './hook';

/** A session that is killed sends no end, and its next one should not be told of its own saves. */
export function turnEnd(hook: Hook): Promise<Fact[]> {
  const {
    services: { history, sessions },
    checkout,
    agent,
  } = hook;
  if (checkout) sessions.visit(checkout.repoId, agent, history.cursor(checkout.repoId));
  return atTurnEnd(hook);
}

/** Releases what the agent held. */
export async function sessionEnd(hook: Hook): Promise<Fact[]> {
  const { services, session, checkout, agent } = hook;
  services.fleet.sessions.ended(session);
  for (const repoId of services.checkouts.repositoryIds()) {
    await services.fleet.signOff(repoId, session.agentId);
  }
  if (!checkout) return [];

  await services.history.caughtUp(checkout);
  services.sessions.visit(checkout.repoId, agent, services.history.cursor(checkout.repoId));
  return [];
}
