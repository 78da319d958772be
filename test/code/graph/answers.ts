/** One line for each related symbol, such as `a.py:f possible via override`. */
export function briefly(results) {
  return results.map(({ id, certainty, edge, via }) =>
    [id, certainty === 'possible' && certainty, edge !== 'calls' && edge, via && `via ${via}`]
      .filter(Boolean)
      .join(' '),
  );
}

export function idsOf(symbols) {
  return symbols.map(({ id }) => id);
}

export async function related(project, symbol: string, relation: string, more = {}) {
  const answer = await project.call('analyze_relationships', { symbol, relation, ...more });
  return briefly(answer.results);
}

/** The error that a call fails with, as it would cross the port. */
export async function failureOf(call: Promise<unknown>) {
  return call.then(
    () => ({ code: 'no failure' }),
    (error) => error.toBody(),
  );
}
