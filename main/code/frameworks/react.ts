import { addMember, draftDeclaration, either, optional, present } from '../extraction/drafts';
import { forNames, type Framework } from './reading/framework';

const PROVIDED = '[provided]';

export const react: Framework = {
  id: 'react',
  families: ['javascript'],
  library: {
    modules: /^(react|preact\/hooks)$/,
    types: `
      RefObject<T> { current: T } MutableRefObject<T> = RefObject<T>; Context<T> { Provider: ? }
      useRef<T>(T): RefObject<T>; createRef<T>(): RefObject<T>;
      useMemo<T>(() => T): T; useDeferredValue<T>(T): T;
      useState<T>(T | () => T): Tuple<T, ?>;
      createContext<T>(T): Context<T>; useContext<T>(Context<T>): T
    `,
  },
  mentions: /(create|use)Context\b|\buse\(\w+Context/,
  // A context holds what its providers in the same file are given, whatever its type says.
  calls: forNames('useContext use', (_reader, call) => {
    const context = call.valueAt(0);
    return context && { value: either([call.result, present(optional(context, PROVIDED))]) };
  }),
  readFile({ file, tree }) {
    for (const attribute of tree.nodesOfTypes(ATTRIBUTES)) {
      const [name, holder] = tree.children(attribute);
      if (name === undefined || holder === undefined || tree.text(name) !== 'value') continue;
      const context = file.scope.own(
        file.fieldText(tree.parent(attribute), 'name').replace(/\.Provider$/, ''),
      );
      const value = file.values[tree.firstChild(holder)];
      const isContext =
        context?.kind === 'variable' &&
        /createContext\b/.test(tree.text(file.symbols.nodes[context.symbol ?? 0]?.[1] ?? 0));
      if (isContext && value)
        addMember(context, draftDeclaration('variable', PROVIDED)).values = [value];
    }
  },
};

const ATTRIBUTES = new Set(['jsx_attribute']);
