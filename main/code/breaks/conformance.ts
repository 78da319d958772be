/** In a language that matches interfaces by structure: arguments that no longer have the methods. */
import type { Use } from '../extraction/facts';
import { parameterFor } from '../resolution/calls/call-site';
import { Evaluator } from '../resolution/evaluator';
import { isStandard } from '../resolution/prelude';
import type { Entity, SourceFile } from '../resolution/source-file';
import { isFunction, type Values } from '../resolution/value';
import { idOf, symbolOf, titleOf, type Change, type Problem } from './change';

export function* unfitArgumentsIn(
  change: Change,
  file: SourceFile,
): Generator<{ use: Use; types: Entity[]; problem: Problem }> {
  if (!file.language.rules.isStructural) return;
  const [before, after] = [new Evaluator(change.before), new Evaluator(change.after)];
  const earlier = (type: Entity): Entity | undefined =>
    change.before
      .source(type.file.path)
      ?.entities.find((each) => each.kind === type.kind && idOf(each) === idOf(type));

  for (const use of file.facts.uses.filter(([kind]) => kind === 'calls')) {
    after.beginUse();
    const site = after.calls.siteOf(file, file.expression(use[1]));
    const [callee, other] = after.evaluate(file, site.callee);
    if (!callee || other || !isFunction(callee)) continue;
    for (const [position, argument] of site.arguments.entries()) {
      const parameter = parameterFor(callee.entity, site, position);
      const wanted = parameter && onlyType(after.contentsOf(parameter), 'interface');
      const given = wanted && onlyType(after.evaluate(file, argument), 'class');
      const lacking = given && lackedBy(given, wanted, after);
      if (!lacking) continue;
      const [oldGiven, oldWanted] = [earlier(given), earlier(wanted)];
      if (!oldGiven || !oldWanted || lackedBy(oldGiven, oldWanted, before)) continue;
      const now = symbolOf(lacking)?.signature ?? null;
      const message = `${titleOf(given)} no longer implements ${titleOf(lacking)}`;
      const problem = {
        target: idOf(lacking),
        cause: 'override',
        certainty: 'confirmed',
        now,
        message,
      } as const;
      yield { use, types: [given, wanted, lacking], problem };
    }
  }
}

function onlyType([value, other]: Values, kind: Entity['kind']): Entity | undefined {
  if (other || value?.kind !== 'instance' || value.entity.kind !== kind) return undefined;
  return isStandard(value.entity) || !symbolOf(value.entity) ? undefined : value.entity;
}

/** Only names and counts are compared, since one type may be spelled in several ways. */
function lackedBy(type: Entity, wanted: Entity, evaluator: Evaluator): Entity | undefined {
  const { hierarchy, workspace, members } = evaluator;
  if (hierarchy.lineageOf(type).hasExternalBase) return undefined;
  return hierarchy
    .lineageOf(wanted)
    .types.flatMap(({ entity }) =>
      workspace.memberNames(entity).flatMap((name) => workspace.membersNamed(entity, name)),
    )
    .filter(({ signature }) => signature !== undefined)
    .find(({ name, parameters }) =>
      members
        .present([{ kind: 'instance', entity: type }], name)
        .every((each) => isFunction(each) && each.entity.parameters?.length !== parameters?.length),
    );
}
