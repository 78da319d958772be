import { SHARED } from '../../extraction/declaration';
import type { Evaluator } from '../evaluator';
import type { Entity, SourceFile } from '../source-file';
import type { Values } from '../value';

export interface Listener {
  entity: Entity;
  confirmed: boolean;
}

/**
 * The functions that a message reaches. One without a name is known by its type. Those that may
 * listen to another sender are left out if only what `isCertain` is wanted.
 */
export function listenersOf(
  file: SourceFile,
  [, channel, name, subject]: ['sent', string, string, ...number[]],
  isCertain: boolean,
  evaluator: Evaluator,
): Listener[] {
  const offersOf = (message: string): Entity[] =>
    evaluator.names.offersOf(SHARED + channel, message, file);
  const listeners = (offer: Entity, confirmed: boolean): Listener[] =>
    entitiesIn(evaluator.expose([offer])).map((entity) => ({ entity, confirmed }));

  if (subject === undefined) {
    const offers = offersOf(name);
    // Offers in several files may belong to several programs.
    const isOneFile = offers.every((offer) => offer.file === offers[0]?.file);
    return offers.flatMap((offer) => listeners(offer, isOneFile));
  }
  if (name === '') {
    return typesOf(evaluator.evaluate(file, subject), evaluator).flatMap((type) =>
      offersOf(type.name)
        .filter((offer) =>
          entitiesIn(evaluator.evaluateAll(offer.file, offer.receives)).includes(type),
        )
        .flatMap((offer) => listeners(offer, isCertain)),
    );
  }
  const sender = evaluator.findValue(file, subject);
  return offersOf(name).flatMap((offer) => {
    const heard = (offer.receives ?? []).flatMap((id) => evaluator.findValue(offer.file, id));
    const isSame = areSame(sender, heard, evaluator);
    return isSame === false || (isCertain && !isSame) ? [] : listeners(offer, isSame === true);
  });
}

/** Undefined where the source does not say whether two expressions give one object. */
function areSame(a: Values, b: Values, evaluator: Evaluator): boolean | undefined {
  const [first, second] = [entitiesIn(a), entitiesIn(b)];
  if (first.some((entity) => second.includes(entity))) return true;
  // What a class sends on itself reaches those who listen to one of its instances.
  const senders = a.flatMap((value) =>
    value.kind === 'instance' && value.role ? value.entity : [],
  );
  if (typesOf(evaluator.read(b), evaluator).some((type) => senders.includes(type))) return true;
  const isOwnObject = ({ file, owner, values = [] }: Entity): boolean =>
    owner === 0 && values.some((id) => /^(new|call)$/.test(file.expression(id)[0]));
  return first.some(isOwnObject) && second.some(isOwnObject) ? false : undefined;
}

function typesOf(values: Values, { hierarchy }: Evaluator): Entity[] {
  return entitiesIn(values).flatMap((type) =>
    hierarchy.lineageOf(type).types.map(({ entity }) => entity),
  );
}

function entitiesIn(values: Values): Entity[] {
  return values.flatMap((value) =>
    value.kind === 'definition' || value.kind === 'instance' ? value.entity : [],
  );
}
