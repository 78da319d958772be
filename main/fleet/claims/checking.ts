import type { Query } from '../../code';
import { finished } from '../../platform/slices';
import { mostSevere, isDestructive, type Severity } from './intent';
import { neighboursOf } from './neighbours';
import { isEditOf, type Edit } from './edits';
import { covers, distinct, overlap, type Target } from './targets';
import type { Declaration, Work } from './work';

/**
 * An episode as the saves show it, whatever was declared. `edits` may reach beyond `touched`,
 * where a hook named the agent as their author.
 */
export function checkedAgainst(
  query: Query,
  declared: Declaration,
  edits: Edit[],
  claims: readonly Work[],
): Declaration {
  const saved = edits.flatMap(symbolsOf);
  const beyond = distinct(saved).filter((symbol) => !covers(declared.targets, symbol));
  const more = query.read((graph) => finished(neighboursOf(graph, beyond)));
  const targets = distinct([...declared.targets, ...beyond]);
  // What has been removed has no callers in the graph any more, but it had when it was claimed.
  const planned = claims.filter((claim) => overlap(claim.targets, targets));
  const calls = [declared, more, ...planned]
    .flatMap(({ callers }) => callers)
    .filter(({ to }) => covers(targets, to));
  return {
    ...declared,
    targets,
    edits,
    severity: mostSevere([
      declared.severity,
      ...edits.map((edit) => severityOfEdit(declared, edit)),
    ]),
    assignment: declared.assignment || (planned.findLast(({ lock }) => !lock)?.assignment ?? ''),
    callers: [...new Map(calls.map((call) => [call.from.name + call.to.name, call])).values()],
    callees: distinct([...declared.callees, ...more.callees]),
  };
}

/** What the saves show that makes an episode destructive, and what it left out of `touched`. */
export function findingsOn(declared: Declaration, edits: readonly Edit[]): string[] {
  return edits.flatMap((edit) => {
    const { symbol, previous, change } = edit;
    if (!isDestructive(severityOfEdit(declared, edit))) {
      return isEditOf(declared.targets, edit) ? [] : `${symbol.name} was also ${change}`;
    }
    if (change === 'removed') return `${symbol.name} was removed`;
    if (change === 'moved') return `${previous?.name} was moved to ${symbol.path}`;
    return `the signature of ${symbol.name} changed`;
  });
}

export function symbolsOf({ symbol, previous }: Edit): Target[] {
  return previous ? [symbol, previous] : [symbol];
}

/** For an edit of which nothing was declared. */
export function severityOfSaved(edit: Edit): Severity {
  const least = edit.change === 'added' ? 'additive' : 'ordinary';
  return mostSevere([least, severityOfEdit({ targets: [] }, edit)]);
}

function severityOfEdit({ targets }: Pick<Declaration, 'targets'>, edit: Edit): Severity {
  const { symbol, previous, isLocal, change, signatureChanged } = edit;
  // What becomes of a local function is a change to the body that holds it.
  const isNamed = targets.some(({ name }) => name === (previous ?? symbol).name);
  if (isLocal && !isNamed) return 'additive';
  if (change === 'removed' || change === 'moved') return 'removal';
  return signatureChanged ? 'destructive' : 'additive';
}
