import { NONE, type SyntaxNode } from '../../../native/syntax-tree';
import { optional, type Draft } from '../extraction/drafts';
import type { Framework } from './reading/framework';

/** `SLOT(save())` names a method of the object before it, or else of `this`. */
export const qt: Framework = {
  id: 'qt',
  families: ['c'],
  mentions: /\b(SLOT\(|Q_OBJECT\b|Ui::)/,
  callbacks: /^on_[a-zA-Z]\w*_[a-z]\w*$/,
  calls: {
    connect({ file, tree }, call) {
      call.arguments.forEach((node: SyntaxNode, position) => {
        const name = /^(?:SLOT|SIGNAL)\(\s*(\w+)/.exec(tree.text(node))?.[1];
        const before = call.argument(position - 1);
        const object: Draft | undefined =
          /^SIGNAL\(/.test(tree.text(before)) || before === NONE
            ? file.scope.receiver
            : call.valueOf(before);
        if (name && object) file.imply(optional(object, name), node);
      });
    },
  },
};
