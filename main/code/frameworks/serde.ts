import { member, type Draft } from '../extraction/drafts';
import type { Framework } from './reading/framework';

const ATTRIBUTES = new Set(['attribute_item']);
const FUNCTION_OPTION =
  /\b(default|(?:de)?serialize_with|skip_serializing_if|getter|with)\s*=\s*"([\w:]+)"/g;

/** Serde's attributes name functions in strings. */
export const serde: Framework = {
  id: 'serde',
  families: ['rust'],
  mentions: /\bserde\(/,
  readFile({ file, tree }) {
    for (const node of tree.nodesOfTypes(ATTRIBUTES)) {
      const text = tree.text(node);
      if (!text.includes('serde(')) continue;
      const symbol = file.symbols.nodes.findLastIndex(
        ([first, last]) => first <= node && node < tree.after(last),
      );
      const holder = file.roots.find((root) => root.symbol === symbol);
      const container = holder?.owner ?? file.module;
      for (const [, option, path = ''] of text.matchAll(FUNCTION_OPTION)) {
        for (const ending of option === 'with' ? ['::serialize', '::deserialize'] : ['']) {
          // A module's name keeps its colons.
          const [first = '', ...rest] = (path + ending)
            .split(/(?<=::)/)
            .map((part) => part.replace(/^([A-Z]\w*)::/, '$1'));
          const start: Draft =
            first === 'crate::' ? ['module', 'crate'] : ['name', first, container];
          file.inSymbol(holder ?? file.module, () => file.imply(rest.reduce(member, start), node));
        }
      }
    }
  },
};
