/** What to say of a use that the change itself wrote. With no past to go by, this needs more proof. */
import type { Use } from '../extraction/facts';
import { isTestPath } from '../languages';
import { joinPath, folderOf } from '../languages/paths';
import { symbolId } from '../model';
import type { Entity, SourceFile } from '../resolution/source-file';
import { fateText } from './broken-use';
import { sureIf, symbolOf, titleOf, type Change, type Problem } from './change';
import { OBJECT_METHODS, type Judge, type Misfit, type Miss } from './judge';
import { isChecked, lostModule, misfitProblem } from './lost-targets';
import { bareName, nameIn, subjectOf } from './spelling';

export function faultOfNewUse(
  change: Change,
  judge: Judge,
  file: SourceFile,
  use: Use,
  verdict: Miss | Misfit,
): Problem | undefined {
  if (verdict.kind === 'misfit') {
    return verdict.isClosed && isChecked(file, verdict) ? misfitProblem(verdict) : undefined;
  }
  const isLoose = /^(optional|initialized)$/.test(file.expression(subjectOf(file, use))[0]);
  // An import that another file passes on is that file's fault.
  if (isLoose || verdict.file !== file || /^(assigns|writes)$/.test(use[0])) return undefined;
  if (verdict.place === 'module') return missingModule(change, use, verdict);
  const name = bareName(verdict.name);
  if (name !== verdict.name || !/^[\p{L}_]/u.test(name) || /^__\w+__$/.test(name)) return undefined;
  const gone = goneFrom(change, judge, verdict);
  if (gone || !verdict.isClosed || !file.language.checks) return gone;

  const certainty =
    verdict.place === 'export'
      ? certaintyOfExport(change, file, use, verdict)
      : verdict.place === 'member'
        ? certaintyOfMember(change, use, verdict)
        : certaintyOfName(change, file, use, name);
  if (!certainty) return undefined;
  const [holder] = holdersOf(verdict);
  const isImport = use[0] === 'imports' || (verdict.place === 'name' && change.defines(name));
  const message = holder
    ? `${titleOf(holder)} has no ${name}`
    : `${name} is not defined${verdict.place === 'name' ? ' or imported here' : ' in that package'}`;
  return { target: name, cause: isImport ? 'import' : 'removed', certainty, now: null, message };
}

type Outcome = Problem['certainty'] | undefined;

function missingModule(change: Change, use: Use, miss: Miss): Problem | undefined {
  if (use[0] !== 'imports') return undefined;
  const lost = lostModule(change, use, miss);
  if (lost || !miss.isClosed) return lost;
  const { name, file } = miss;
  const stem = file.language.rules.expectedAt?.(name, file.path, change.after);
  if (stem === undefined || change.around.mayBeUnread(stem)) return undefined;
  const message = `there is no module ${name}`;
  return { target: name, cause: 'import', certainty: 'confirmed', now: null, message };
}

/** The change wrote a use of something that it also took away. */
function goneFrom(change: Change, { evaluator }: Judge, miss: Miss): Problem | undefined {
  for (const holder of holdersOf(miss)) {
    for (const { entity } of evaluator.hierarchy.lineageOf(holder).types) {
      const key = [symbolOf(entity)?.key, miss.name].filter(Boolean).join('.');
      const target = symbolId(entity.file.path, key);
      const fate = symbolOf(entity) && change.fates.of(target);
      if (!fate || fate.cause === 'signature' || (!miss.isClosed && fate.cause !== 'renamed'))
        continue;
      return { target, ...fate, certainty: 'confirmed', message: fateText(key, fate) };
    }
  }
  return undefined;
}

function certaintyOfExport(change: Change, file: SourceFile, use: Use, miss: Miss): Outcome {
  const { around, after } = change;
  for (const holder of miss.holders) {
    if (holder.kind === 'package') {
      const [path] = after.providers(holder.key);
      // Libraries and generators add to a package that is known by its name alone.
      if (file.language.rules.overloadsAreSymbols) {
        return use[0] === 'imports' &&
          path &&
          !around.hasUnreadSibling(path) &&
          isOwnPackage(change, holder.key)
          ? 'possible'
          : undefined;
      }
      if (!path || !file.language.rules.isStructural || !isWholePackage(change, holder.key)) return;
    } else if ('entity' in holder) {
      const { path, language, facts } = holder.entity.file;
      if (holder.entity.kind !== 'module' || path.endsWith('.d.ts')) return undefined;
      if (language.rules.submodule && around.mayBeUnread(joinPath(folderOf(path), miss.name)))
        return;
      // Any file may assign to a module of a language without types.
      const isRead = use[0] !== 'imports' && use[0] !== 'calls';
      if (!language.checks?.types && (isRead || setsByName(holder.entity.file))) return;
      // A script may fill its exports in ways that cannot be seen.
      const isScript = language.hasObjectLiterals && !language.checks?.types;
      if (isScript && (use[0] !== 'imports' || facts.declarations.length < 2)) return undefined;
      if (isScript) return 'possible';
    }
  }
  return 'confirmed';
}

/** A subclass, or a type that narrowing gives, may have the member: so no type at all may. */
function certaintyOfMember(change: Change, use: Use, miss: Miss): Outcome {
  const { checks } = miss.file.language;
  if (use[0] !== 'calls' || !checks?.arguments || change.defines(miss.name)) return undefined;
  if (miss.name in Object.prototype || miss.name in Function.prototype) return undefined;
  if (OBJECT_METHODS.test(miss.name)) return undefined;
  const holders = holdersOf(miss);
  if (
    holders.some(
      ({ file }) =>
        file.language.rules.isStructural && !isWholePackage(change, file.entity(0).package),
    )
  )
    return;
  // A mixin calls what only its users define, and they may lie outside the project.
  const isOnSelf = miss.holders.some((holder) => 'role' in holder && holder.role);
  const mayBeMixin = isOnSelf && holders.some(({ name }) => /mixin|base|abstract/i.test(name));
  if (
    !checks.types &&
    (mayBeMixin ||
      holders.some(mayBeFilledIn) ||
      change.around.filesCalling(miss.name).some((path) => !change.files.has(path)))
  )
    return;
  // What an attribute holds is inferred from the assignments that can be seen.
  const callee = miss.file.expression(subjectOf(miss.file, use));
  const isOnAttribute = miss.file.expression(callee[1] as number)[0] === 'member';
  return sureIf(checks.types || !(isOnSelf || isOnAttribute));
}

/** An empty class, or one beside which attributes are set by name. */
function mayBeFilledIn(type: Entity): boolean {
  return type.file.memberNames(type).length === 0 || setsByName(type.file);
}

function setsByName(file: SourceFile): boolean {
  return file.facts.uses.some((use) => /^(setattr|__dict__|globals)$/.test(nameIn(file, use)));
}

function certaintyOfName(change: Change, file: SourceFile, use: Use, name: string): Outcome {
  const { path, language } = file;
  if (use[0] !== 'calls' || name in globalThis || path.endsWith('.ipynb')) return undefined;
  // What other files call without defining it comes from the runtime or a test framework.
  if (change.around.filesCalling(name).some((other) => !change.files.has(other))) return undefined;
  const isConstruction = file.expression(use[1])[0] === 'new';
  if (!change.defines(name) && (isConstruction || /(Error|Warning)$/.test(name))) return undefined;
  if (!language.checks?.names) {
    return isTestPath(path, language) || /^[A-Z_]/.test(name) ? undefined : 'possible';
  }
  if (language.rules.isStructural && !isWholePackage(change, file.entity(0).package)) return;
  return name === '_' || setsByName(file) || !/\.\w+$/.test(path) ? undefined : 'confirmed';
}

function isWholePackage({ after, around }: Change, key = ''): boolean {
  const paths = after.providers(key);
  const isSound = (path: string): boolean => after.source(path)?.facts.problems.length === 0;
  return paths.every(isSound) && !around.hasUnreadSibling(paths[0] ?? '');
}

/** A package also has the key of each package above it, which may be a library's. */
function isOwnPackage({ after }: Change, key: string): boolean {
  return after.providers(key).some((path) => after.source(path)?.entity(0).package === key);
}

function holdersOf({ holders }: Miss): Entity[] {
  return holders.flatMap((holder) => ('entity' in holder ? holder.entity : []));
}
