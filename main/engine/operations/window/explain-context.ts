import { GLOBAL, textInput, weighted } from '../../../notes';
import { operationsUsing } from '../../../platform/registry/operation';
import {
  checkoutFor,
  gatherContext,
  USUAL_BUDGET_TOKENS,
  type ContextServices,
} from '../get-context';

export const explainContext = operationsUsing<ContextServices>()({
  name: 'explain_context',
  description:
    'Shows what get_context would give a prompt, with what each part adds to each score. It ' +
    'leaves no trace.',
  audience: 'window',
  effect: 'reads',
  input: { prompt: textInput },
  async run({ prompt, repo_id, session_id }, services, caller) {
    const checkout = repo_id === GLOBAL ? undefined : await checkoutFor(services, repo_id, caller);
    const { context } = await gatherContext(
      services,
      { prompt, checkout, agentId: undefined, sessionId: session_id, caller },
      { budgetTokens: USUAL_BUDGET_TOKENS, purpose: 'preview' },
    );
    const { path, reason, terms, text } = context;
    const results = context.results.map((each) => ({ ...each, adds: weighted(each.parts) }));
    return { path, reason, terms, results, text };
  },
  toText: ({ path, reason, text }) => `The ${path} path. ${reason}\n${text}`,
});
