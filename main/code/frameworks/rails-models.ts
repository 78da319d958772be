import { NONE } from '../../../native/syntax-tree';
import { Flag, hasFlag } from '../extraction/declaration';
import {
  addMember,
  declared,
  draftDeclaration,
  instance,
  member,
  optional,
  type Draft,
  type DraftDeclaration,
} from '../extraction/drafts';
import { likeliest, type Call } from './reading/call';
import { alike, forNames, type CallReader, type Framework } from './reading/framework';
import { addStandIn, functionGiving, methodsOf, pascalCase } from './reading/members';
import { defineInline } from './reading/messages';
import type { FrameworkReader } from './reading/reader';

// A relation answers to its model's scopes and class methods, so the class stands for it.
const TYPES = `
Model {
  ... reload(): this;
  ${alike('find find_by find_by! first first! last last! take sole create create! build find_or_create_by find_or_create_by! find_or_initialize_by', '(): this', 'static')}
  ${alike('all where not or order reorder limit offset includes preload eager_load joins left_joins distinct group merge none lock unscoped', '(): Class<this>', 'static')}
  ${alike('each find_each map flat_map select reject sort_by group_by index_by each_with_index', '((this) => ?): ?', 'static')}
  static to_a(): Array<this>
}
`;

const MODEL: Draft = instance(member(['module', 'active_record'], 'Model'));

const readAssociation: CallReader = (reader, call) => {
  const { file, templates } = reader;
  const [type, name] = [classBodyAt(reader, call), templates.literal(call.argument(0))];
  if (!type || !name) return;
  const isMany = call.name.includes('many');
  const written = templates.literal(call.option('class_name'));
  // These name their class somewhere else, or in each row.
  if (!written && call.option('polymorphic', 'source') !== NONE) return;
  const [first = '', ...rest] = (written ?? pascalCase(isMany ? singular(name) : name))
    .replace(/^::/, '')
    .split('::');
  const model = rest.reduce(member, file.lookUp(call.site, 'any', first));
  file.imply(model, call.argument(0));
  const result = instance(model);
  addMember(type, functionGiving(isMany ? ['classOf', result] : result, name));
  for (const verb of isMany ? [] : ['build', 'create'])
    addMember(type, functionGiving(result, `${verb}_${name}`));
};

export const railsModels: Framework = {
  id: 'rails',
  families: ['ruby'],
  library: { modules: /^active_record$/, types: TYPES },
  mentions:
    /\b(ApplicationRecord|ActiveRecord::Base|ActiveSupport::Concern|belongs_to|has_(many|one)|scope :|delegate :)|Mailer\b/,
  calls: {
    ...forNames('belongs_to has_one has_many has_and_belongs_to_many', readAssociation),
    scope(reader, call) {
      const [type, name] = [classBodyAt(reader, call), reader.templates.literal(call.argument(0))];
      if (!type || !name || call.arguments.length < 2) return;
      const scope = addMember(type, functionGiving(['classOf', ['self', type]], name, Flag.Static));
      defineInline(reader, call, call.node, scope, name, 'method');
    },
    delegate(reader, call) {
      const { templates } = reader;
      const [type, to] = [classBodyAt(reader, call), templates.literal(call.option('to'))];
      if (!type || !to || call.option('prefix') !== NONE) return;
      const target: Draft = ['call', member(['self', type], to)];
      for (const name of call.arguments.flatMap((node) => templates.literal(node) ?? [])) {
        addMember(type, draftDeclaration('alias', name)).values = [member(target, name)];
      }
    },
  },
  readFile(reader) {
    for (const type of reader.types()) {
      const base = reader.file.fieldText(reader.nodeOf(type), 'superclass');
      if (/\b(ApplicationRecord|ActiveRecord::Base)$/.test(base)) type.bases?.push(MODEL);
      if (/Mailer(::Base)?$/.test(base)) readMailer(type);
      // A concern gives its `ClassMethods` to the class that includes it.
      if (type.name === 'ClassMethods') type.outer?.spreads?.push(instance(declared(type)));
    }
  },
};

/** Sidekiq and Active Job: queueing a job runs its `perform`. */
export const railsJobs: Framework = {
  id: 'sidekiq',
  families: ['ruby'],
  mentions: /\bperform_(async|in|at|later|now|bulk|inline)\b/,
  calls: forNames(
    'perform_async perform_in perform_at perform_later perform_now perform_bulk perform_inline',
    ({ file }, call) => {
      const callee =
        call.receiver?.[0] === 'call' ? likeliest(call.receiver[1] as Draft) : undefined;
      const job =
        callee?.[0] === 'member' && callee[2] === 'set' ? (callee[1] as Draft) : call.receiver;
      if (job) file.imply(optional(instance(job), 'perform'), call.site);
    },
  ),
};

/** Rails loads these by their folder, and nothing names them. */
export const railsFolders: Framework = {
  id: 'rails',
  families: ['ruby'],
  paths: /(^|\/)(db\/\w*migrat\w+|app\/(helpers|mailboxes|channels))\//,
  readFile(reader) {
    for (const type of reader.types()) reader.mark(type, 'callback');
  },
};

/** A mailer's actions are called on its class. */
function readMailer(type: DraftDeclaration): void {
  for (const action of methodsOf(type).filter((method) => !hasFlag(method, Flag.Static))) {
    Object.assign(addStandIn(type, action.name, action, Flag.Static), { kind: 'function' });
  }
  addMember(type, functionGiving(['classOf', ['self', type]], 'with', Flag.Static));
}

function classBodyAt(
  { file, tree }: FrameworkReader,
  { node }: Call,
): DraftDeclaration | undefined {
  return file.scope.frame || tree.child(node, 'receiver') !== NONE
    ? undefined
    : file.scope.enclosingClass;
}

function singular(name: string): string {
  if (/(people|children)$/.test(name)) return name.replace(/people$/, 'person').replace(/ren$/, '');
  return name.replace(/ies$/, 'y').replace(/(?<=ss|x|ch|sh|tus|ias)es$|(?<!s)s$/, '');
}
