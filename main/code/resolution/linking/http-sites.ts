import { symbolId } from '../../model';
import type { Evaluator } from '../evaluator';
import type { SourceFile } from '../source-file';
import { ROUTER_NAME, UNKNOWN_PART, type HttpSite } from '../../extraction/http-sites';
import { Flag, hasFlag } from '../../extraction/declaration';

/** Gives each site's routers a key that is the same from every file, and its handler an id. */
export function linkHttpSites(file: SourceFile, evaluator: Evaluator): HttpSite<string>[] {
  const routerKeyOf = (id: number | undefined): string | undefined => {
    const values = id === undefined ? [] : evaluator.evaluate(file, id);
    const entities = values.flatMap((value) => (value.kind === 'definition' ? [value.entity] : []));
    const router = entities.find(({ name }) => name.startsWith(ROUTER_NAME));
    // In Django a module is the router.
    const found = router ?? entities.find(({ kind }) => kind === 'module');
    return found && found.file.path + found.name;
  };

  const handlerIdOf = (id: number | undefined): string | undefined => {
    const found = id === undefined ? [] : evaluator.findValue(file, id);
    for (const value of [...found, ...evaluator.read(found)]) {
      if (value.kind !== 'definition' && value.kind !== 'instance') continue;
      const { file, symbol = 0 } = value.entity;
      if (symbol > 0 && !hasFlag(value.entity, Flag.Field))
        return symbolId(file.path, file.facts.symbols[symbol]?.key ?? '');
    }
    return undefined;
  };

  return (file.facts.http ?? []).map(({ holes = [], ...site }) => {
    evaluator.beginUse();
    for (const [hole, id] of holes) {
      const unknown = hole.endsWith('?}')
        ? ''
        : (site.role === 'request' ? '' : UNKNOWN_PART) + hole;
      const text = textOf(file, id, evaluator) ?? (hole.startsWith('{') ? unknown : hole);
      site.path = site.path.replaceAll(hole, () => text).replace(/(?<!:)\/{2,}/g, '/');
    }
    const target = site.role === 'endpoint' ? handlerIdOf(site.target) : routerKeyOf(site.target);
    return { ...site, router: routerKeyOf(site.router), target };
  });
}

const MAX_HOPS = 8;

/** The text of a constant, if all that the expression can mean agrees on it. */
function textOf(
  file: SourceFile,
  id: number,
  evaluator: Evaluator,
  hops = MAX_HOPS,
): string | undefined {
  const expression = file.expression(id);
  if (expression[0] === 'literal') return expression[2];
  const texts = evaluator.findValue(file, id).map((value) => {
    if (value.kind !== 'definition' || !value.entity.text || hops === 0) return undefined;
    const parts = value.entity.text.map((part) =>
      textOf(value.entity.file, part, evaluator, hops - 1),
    );
    return parts.includes(undefined) ? undefined : parts.join('');
  });
  return new Set(texts).size === 1 ? texts[0] : undefined;
}
