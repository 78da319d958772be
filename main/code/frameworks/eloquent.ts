import { Flag } from '../extraction/declaration';
import {
  instance,
  member,
  optional,
  UNKNOWN,
  type Draft,
  type DraftDeclaration,
} from '../extraction/drafts';
import { alike, forNames, type Framework } from './reading/framework';
import { addStandIn, methodsOf } from './reading/members';
import { listenByType } from './reading/messages';

const EVENTS = 'laravel events';

const queries = (model: string): string => `
  ${alike('find findorfail first firstorfail firstwhere sole create make firstorcreate firstornew updateorcreate', `(): ${model}`)}
  ${alike('query where orwhere wherein wherenull wherenotnull wherehas with withcount withtrashed orderby latest oldest select limit take', `(): builder<${model}>`)}
  ${alike('all get paginate cursor', `(): results<${model}>`)}
`;

// PHP's names are declared in lower case.
const TYPES = `
model { ${queries('this')} fresh(): this; refresh(): this; load(): this }
user : model {} pivot : model {}
builder<T> { ... ${queries('T')} }
results<T> { ... [iterated]: T; [indexed]: T; first(): T; last(): T }
`;

export const eloquent: Framework = {
  id: 'laravel',
  families: ['php'],
  library: { modules: /^illuminate\.(database\.eloquent|foundation\.auth)\b/, types: TYPES },
  mentions:
    /function (scope[A-Z]|[gs]et\w+Attribute|handle\()|\): Attribute\b|->(belongsTo|has(One|Many)|morph)|\b(dispatch\w*|event)\(/,
  calls: {
    ...forNames(
      'dispatch dispatchSync dispatchIf dispatchAfterResponse dispatch_sync event',
      (reader, call) => {
        const isOnClass =
          call.receiver &&
          /^\\?[A-Z][\w\\]*$/.test(call.receiverText) &&
          !/^(Event|Bus)$/.test(call.receiverText);
        const message = isOnClass ? instance(call.receiver) : call.valueAt(0);
        if (!message) return;
        reader.file.imply(optional(message, 'handle'), call.site);
        reader.file.imply(['sent', EVENTS, '', message], call.site);
      },
    ),
    ...forNames(
      'belongsTo hasOne hasOneThrough morphOne hasMany hasManyThrough belongsToMany morphMany',
      (reader, call) => {
        const { enclosingClass: type, frame } = reader.file.scope;
        const model = call.valueAt(0);
        if (!type || !frame || !model || call.receiverText !== '$this') return;
        const one = instance(model);
        const results = instance(member(['module', 'illuminate.database.eloquent'], 'results'), [
          one,
        ]);
        addProperty(
          type,
          reader.symbolOf(frame.declaration).name,
          frame.declaration,
          call.name.includes('Many') ? results : one,
        );
      },
    ),
  },
  readFile(reader) {
    for (const type of reader.types()) {
      for (const method of methodsOf(type)) {
        const { name, signature } = reader.symbolOf(method);
        const scope = /^scope([A-Z]\w*)$/.exec(name)?.[1];
        const attribute =
          /^[gs]et(\w+)Attribute$/.exec(name)?.[1] ??
          (/\): Attribute$/.test(signature) ? name : undefined);
        if (scope) addStandIn(type, scope.toLowerCase(), method);
        if (attribute)
          addProperty(type, attribute.replace(/(?<=.)[A-Z]/g, '_$&').toLowerCase(), method);
        if (name === 'handle' && /Listener/.test(reader.file.path + reader.symbolOf(type).name))
          listenByType(reader.file, EVENTS, method);
      }
    }
  },
};

function addProperty(
  type: DraftDeclaration,
  name: string,
  method: DraftDeclaration,
  value: Draft = UNKNOWN,
): void {
  Object.assign(addStandIn(type, `$${name}`, method, Flag.Getter), { values: [value] });
}
