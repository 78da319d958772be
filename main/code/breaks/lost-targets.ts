/** What to say of a use that was sound before a change, and is not after it. */
import { Flag, hasFlag } from '../extraction/declaration';
import type { Use } from '../extraction/facts';
import type { Entity, SourceFile } from '../resolution/source-file';
import { parameterListOf } from './arguments';
import { fateText } from './broken-use';
import { idOf, sureIf, symbolOf, titleOf, type Change, type Problem } from './change';
import { OBJECT_METHODS, type Misfit, type Miss, type Sound } from './judge';
import { isMarked } from './overrides';
import { bareName, nameIn, subjectOf } from './spelling';

/** With one of these changed, a library may have taken the place of the project's own module. */
const DEPENDENCIES =
  /(^|\/)(package\.json|go\.(mod|work)|pyproject\.toml|requirements[^/]*\.txt|pom\.xml|build\.gradle(\.kts)?|Cargo\.toml|Gemfile|composer\.json)$/;
/** Every object has these. */
const UNIVERSAL = /^(__\w+__|toString|valueOf|constructor|equals|hashCode|clone|ToString|to_s)$/;

export function lostTarget(
  change: Change,
  file: SourceFile,
  use: Use,
  was: Sound,
  miss: Miss,
): Problem | undefined {
  const named = was.targets.filter((each) => symbolOf(each));
  const old = named.find((each) => change.fates.of(idOf(each))) ?? named[0];
  if (miss.place === 'module') return lostModule(change, use, miss, old);
  const fate = old && change.fates.of(idOf(old));
  const { checks } = file.language;
  if (!old || !fate) {
    const { place, isClosed } = miss;
    if (place === 'member' || (place === 'name' && !old)) return undefined;
    if (!isClosed && miss.name !== 'default') return undefined;
    const name = bareName(miss.name);
    const message = `${name} is no longer ${place === 'name' ? 'imported here' : 'exported from there'}`;
    const certainty = sureIf(checks !== undefined);
    return { target: old ? idOf(old) : name, cause: 'import', certainty, now: null, message };
  }
  if (fate.cause === 'signature' || fate.now?.includes('.d.ts')) return undefined;
  if (miss.place === 'member' && (UNIVERSAL.test(miss.name) || callsInherited(old))) return;

  // What a library's base supplies cannot be seen, but a call no longer reaches what was renamed.
  const isGone =
    miss.isClosed ||
    (miss.isNearlyClosed && old.kind === 'function') ||
    fate.cause === 'renamed' ||
    isUnshared(miss, old);
  const isLoose =
    /^(optional|initialized)$/.test(file.expression(subjectOf(file, use))[0]) ||
    (!checks?.types && miss.place === 'member' && /^(assigns|writes)$/.test(use[0]));
  const mayBeElsewhere =
    (miss.place === 'member' ? !checks?.types : !checks) &&
    fate.cause !== 'renamed' &&
    (fate.cause === 'moved' || (!checks && change.defines(bareName(miss.name))));
  const certainty = sureIf(isGone && !isLoose && !mayBeElsewhere);
  return { target: idOf(old), ...fate, certainty, message: fateText(titleOf(old), fate) };
}

export function lostFit(
  change: Change,
  file: SourceFile,
  was: Sound,
  misfit: Misfit,
): Problem | undefined {
  const [old] = was.callees;
  if (!old || (OBJECT_METHODS.test(old.name) && file.language.rules.overloadsAreSymbols)) return;
  const fate = change.fates.of(idOf(old));
  const { overloadsAreSymbols } = file.language.rules;
  const lists = new Set(misfit.callees.map(parameterListOf));
  const isSame = was.callees.some((each) => lists.has(parameterListOf(each)));
  if (isSame && !(fate && overloadsAreSymbols)) return undefined;
  // The method that it overrode may be a library's, and still takes the call.
  const mayBeInherited = overloadsAreSymbols && !misfit.isClosed && isMarked(old, 'override');
  const isRewritten = misfit.callees.some((each) => hasFlag(each, Flag.Rewritten));
  const certainty = sureIf(isChecked(file, misfit) && !isRewritten && !mayBeInherited);
  // One overload has gone, and the call is left with the others.
  if (fate && fate.cause !== 'signature' && overloadsAreSymbols) {
    return { target: idOf(old), ...fate, certainty, message: fateText(titleOf(old), fate) };
  }
  const [named = old] = symbolOf(old) ? [old] : was.targets;
  return { ...misfitProblem(misfit, fate?.now), target: idOf(named), certainty };
}

/** Whether the languages of both ends refuse a call with the wrong arguments. */
export function isChecked(file: SourceFile, { callees }: Misfit): boolean {
  return [file, ...callees.map((each) => each.file)].every(
    (each) => each.language.checks?.arguments,
  );
}

export function misfitProblem({ named, callees }: Misfit, signature?: string | null): Problem {
  const callee = callees.find(symbolOf) ?? named;
  const now = signature ?? symbolOf(callee)?.signature ?? callee.name;
  const message = `the arguments do not fit ${now}`;
  return { target: idOf(callee), cause: 'signature', certainty: 'confirmed', now, message };
}

/** Also for a new import of a module that the change took away. */
export function lostModule(
  change: Change,
  use: Use,
  miss: Miss,
  old?: Entity,
): Problem | undefined {
  const address = change.before.locate(miss.name, miss.file);
  if (typeof address !== 'object') return undefined;
  const [path = ''] = 'file' in address ? [address.file] : change.before.providers(address.package);
  if (change.after.hasFile(path) && !miss.isClosed && !change.files.has(path)) return undefined;
  const mayBeLibrary =
    !miss.isClosed && [...change.files.keys()].some((each) => DEPENDENCIES.test(each));
  const certainty = sureIf(!mayBeLibrary && !change.after.hasFile(path));

  // The import and the members say all that there is to say of the module's own name.
  if (old?.kind === 'module' && use[0] !== 'imports') return undefined;
  const fate = old && use[0] !== 'imports' ? change.fates.of(idOf(old)) : undefined;
  if (old && fate) {
    return { target: idOf(old), ...fate, certainty, message: fateText(titleOf(old), fate) };
  }
  const moved = change.fates.of(path);
  const message = moved ? fateText(path, moved) : `${miss.name} no longer leads to ${path}`;
  return { target: path, cause: 'import', certainty, now: moved?.now ?? null, message };
}

/** Such a method overrode one that is still there. */
function callsInherited({ file, symbol, name }: Entity): boolean {
  return file.facts.uses.some((use) => {
    const callee = file.expression(subjectOf(file, use));
    if (use[2] !== symbol || callee[0] !== 'member') return false;
    return callee[2] === name && file.expression(callee[1])[0] === 'super';
  });
}

/** Whether no library could have a member in its place: it said nothing of overriding, where others do. */
function isUnshared({ place }: Miss, old: Entity): boolean {
  const { file } = old;
  if (place === 'export' || !file.language.rules.overloadsAreSymbols) return false;
  const marks = file.facts.uses.filter((use) => nameIn(file, use) === 'Override');
  const { exported, parent } = symbolOf(old) ?? {};
  const inherits = file.facts.uses.some(([kind, , from]) => kind === 'extends' && from === parent);
  return (
    file.language.checks !== undefined &&
    !isMarked(old, 'override') &&
    !(exported && inherits && marks.length === 0) &&
    !hasFlag(file.entity(0), Flag.Rewritten)
  );
}
