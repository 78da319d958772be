/** The fields and settings that Django reaches by names which Python itself does not resolve. */
import type { SyntaxNode } from '../../../../native/syntax-tree';
import {
  addMember,
  declared,
  draftDeclaration,
  member,
  optional,
  UNKNOWN,
  type Draft,
} from '../../extraction/drafts';
import type { FileReader } from '../../extraction/file-reader';

/** The specifier and the package key of all that the project's settings modules define. */
export const SETTINGS = '[settings]';

const SETTINGS_PATH = /(^|\/)((\w+_)?settings(_\w+)?|settings\/\w+)\.py$/;
const SETTING = /^[A-Z][A-Z\d_]*$/;
const QUERY = /^a?(filter|exclude|get|get_or_create|update_or_create)$/;
const CHANGE = /^a?(create|update)$/;

/** A module that reads `django.conf.settings` holds an app's defaults, and is no source of them. */
export function offerSettings(file: FileReader): void {
  if (!SETTINGS_PATH.test(file.path) || isSettings(file, 'settings')) return;
  const settings = draftDeclaration('namespace');
  settings.package = SETTINGS;
  for (const each of file.module.members ?? []) {
    if (each.symbol === undefined || !SETTING.test(each.name)) continue;
    addMember(settings, draftDeclaration('alias', each.name)).values = [declared(each)];
  }
  file.roots.push(settings);
}

/** Records `object.name` if it is a setting, and says whether it is. */
export function readSetting(file: FileReader, object: SyntaxNode, name: SyntaxNode): boolean {
  const { tree } = file;
  if (!SETTING.test(tree.text(name)) || !isSettings(file, tree.text(object))) return false;
  file.access(settingNamed(tree.text(name)), name);
  return true;
}

/** Records what a keyword argument names in a call of `callee`, whose last name is `method`. */
export function readKeyword(
  file: FileReader,
  callee: Draft,
  method: string,
  site: SyntaxNode,
): void {
  const keyword = file.tree.text(site);
  if (/^(override_)?settings$/.test(method) && SETTING.test(keyword)) {
    file.use('writes', settingNamed(keyword), site);
    return;
  }
  const model = modelOf(callee);
  if (model && CHANGE.test(method)) file.use('writes', optional(model, keyword), site);
  if (!QUERY.test(method) && method !== 'Q') return;
  // In `owner__name__iexact`, nothing here tells whose field the second is, or if the last is one.
  const [first = '', ...rest] = keyword.split('__');
  if (model) file.use('reads', optional(model, first), site);
  else if (rest.length > 0 || /^(filter|exclude|Q)$/.test(method)) rest.unshift(first);
  for (const name of rest) file.use('reads', member(UNKNOWN, name), site);
}

/** `Order` in `Order.objects.filter(…).exclude`. */
function modelOf(callee: Draft): Draft | undefined {
  if (callee[0] !== 'member') return undefined;
  const receiver = callee[1] as Draft;
  if (receiver[0] === 'member' && receiver[2] === 'objects') return receiver[1] as Draft;
  const inner = receiver[0] === 'call' ? (receiver[1] as Draft) : UNKNOWN;
  const keepsModel = /^(all|filter|exclude|order_by|distinct|using|select_\w+|prefetch_related)$/;
  return inner[0] === 'member' && keepsModel.test(inner[2]) ? modelOf(inner) : undefined;
}

function settingNamed(name: string): Draft {
  return optional(['module', SETTINGS], name);
}

function isSettings({ scope }: FileReader, name: string): boolean {
  const alias = scope.find(name);
  const [imported] = (alias?.kind === 'alias' && alias.values) || [];
  if (imported?.[0] !== 'member' || imported[2] !== 'settings') return false;
  return (imported[1] as Draft)[1] === 'django.conf';
}
