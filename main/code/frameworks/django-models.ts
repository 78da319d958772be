import type { SyntaxNode } from '../../../native/syntax-tree';
import {
  declared,
  firstOf,
  instance,
  member,
  optional,
  present,
  UNKNOWN,
  type Draft,
} from '../extraction/drafts';
import { listen, offer, shared } from '../extraction/shared';
import { alike, forNames, type CallReader, type Framework } from './reading/framework';
import type { FrameworkReader } from './reading/reader';

const MODELS = 'django models';
const SIGNALS = 'python signals';
const MODEL_SIGNAL = /\b(pre|post)_(save|delete)$/;

const TYPES = `
Model { objects: Manager<this> }
AbstractUser : Model {} AbstractBaseUser : Model {}
QuerySet<T> {
  ... [iterated]: T; [indexed]: T; count(); exists(); update(); delete(); values(): ?; values_list(): ?;
  ${alike('all filter exclude order_by reverse distinct none using only defer annotate select_related prefetch_related select_for_update', '(): QuerySet<T>')}
  ${alike('get create first last latest earliest', '(): T')}
  ${alike('aget acreate afirst alast', '(): Awaitable<T>')}
  ${alike('get_or_create update_or_create', '(): tuple<T, int>')}
}
Manager<T> : QuerySet<T> {}
get_object_or_404<T>(Class<T> | QuerySet<T>): T
get_list_or_404<T>(Class<T> | QuerySet<T>): list<T>
`;

/** A field that names another model, as a class or in a string, holds one or a manager of them. */
const readRelation: CallReader = (reader, call) => {
  const { file, templates } = reader;
  const node = call.arguments[0] ?? call.option('to');
  const name = templates.literal(node);
  const owner = file.scope.enclosingClass;
  let model = call.valueOf(node);
  if (name === 'self') model = owner && declared(owner);
  else if (name) {
    const own = name.includes('.') ? [] : [present(['name', name, file.module])];
    model = firstOf(
      ...own,
      optional(shared(MODELS), name.includes('.') ? name : `${appOf(file.path)}.${name}`),
      UNKNOWN,
    );
    file.imply(model, node);
  }
  if (!model) return;
  const manager = member(['module', 'django'], 'Manager');
  return {
    value: call.name === 'ManyToManyField' ? instance(manager, [instance(model)]) : instance(model),
  };
};

export const djangoModels: Framework = {
  id: 'django',
  families: ['python'],
  library: { modules: /^django($|\.(db|shortcuts|contrib\.(auth|gis)))/, types: TYPES },
  mentions: /\b(ForeignKey|OneToOneField|ManyToManyField|models\.Model)\b/,
  calls: forNames('ForeignKey OneToOneField ManyToManyField', (reader, call) => {
    // SQLAlchemy has a `ForeignKey` too, inside a column.
    return reader.tree.type(reader.tree.parent(call.node)) === 'assignment'
      ? readRelation(reader, call)
      : undefined;
  }),
  readFile(reader) {
    const app = appOf(reader.file.path);
    for (const type of app ? reader.types() : []) {
      if (type.owner === reader.file.module)
        offer(reader.file, MODELS, `${app}.${type.name}`, declared(type));
    }
  },
};

/** Saving or deleting a model runs the receivers that name it as their sender. */
export const modelSignals: Framework = {
  id: 'signals',
  families: ['python'],
  mentions: /\.(save|objects\.create)\(|\.delete\(\)/,
  calls: forNames('save delete create', ({ file }, { name, receiver, result, site }) => {
    const model = name === 'create' ? result : receiver;
    if (model) file.imply(['sent', `django ${name === 'delete' ? name : 'save'}`, '', model], site);
  }),
};

/** Django's signals, and those of blinker, which look alike. */
export const signals: Framework = {
  id: 'signals',
  families: ['python'],
  mentions: /signals? import|import .*\b[sS]ignal|@receiver|sender=/,
  calls: {
    ...forNames(
      'send send_robust asend send_async',
      ({ file }, { receiver, receiverText, site }) => {
        if (receiver && /^[\w.]+$/.test(receiverText))
          file.imply(['sent', SIGNALS, lastName(receiverText), receiver], site);
      },
    ),
    connect(reader, call) {
      const handler = call.valueAt(0);
      if (call.receiver && handler)
        subscribe(reader, call.receiverText, call.receiver, handler, call.option('sender'));
    },
  },
  annotations: {
    receiver(reader, handler, annotation) {
      const { tree } = reader;
      const first = annotation.argument(0);
      for (const node of /^(list|tuple)$/.test(tree.type(first)) ? tree.children(first) : [first]) {
        subscribe(
          reader,
          tree.text(node),
          annotation.valueOf(node) ?? UNKNOWN,
          declared(handler),
          annotation.option('sender'),
        );
      }
    },
  },
};

function subscribe(
  { file }: FrameworkReader,
  name: string,
  signal: Draft,
  handler: Draft,
  sender: SyntaxNode,
): void {
  const change = MODEL_SIGNAL.exec(name)?.[2];
  const model = file.values[sender];
  if (change && model)
    listen(file, `django ${change}`, lastName(file.tree.text(sender)), handler, instance(model));
  else if (/^[\w.]+$/.test(name)) listen(file, SIGNALS, lastName(name), handler, signal);
}

function lastName(path: string): string {
  return path.slice(path.lastIndexOf('.') + 1);
}

function appOf(path: string): string | undefined {
  return /([^/]+)\/models(\.py$|\/)/.exec(path)?.[1];
}
