import { declared } from '../extraction/drafts';
import type { Framework } from './reading/framework';

const TEMPLATE = /\btemplate:\s*(["'`])((?:(?!\1)[^\\]|\\.)*)\1[^]*?\bclass\s+([\w$]+)/dg;
/** An interpolation, a binding or a block of control flow. */
const EXPRESSION = /\{\{[^}]*\}\}|[)\]]="[^"]*"|\*\w+="[^"]*"|@\w+ \([^{]*\{/g;
const OWN_NAME = /(?<![\w$.'])[A-Za-z_$][\w$]*/g;

/** A component's inline template uses its members without a receiver. */
export const angular: Framework = {
  id: 'angular',
  families: ['javascript'],
  library: {
    modules: /^@angular\/core$/,
    types: `
      InjectionToken<T> {} inject<T>(InjectionToken<T> | Class<T>): T;
      Injector { get<T>(InjectionToken<T> | Class<T>): T }
      Signal<T> { [called](): T } WritableSignal<T> : Signal<T> { asReadonly(): Signal<T> }
      signal<T>(T): WritableSignal<T>; computed<T>(() => T): Signal<T>; input<T>(T): Signal<T>;
      viewChild<T>(Class<T>): Signal<T>; ElementRef<T> { nativeElement: T }
    `,
  },
  mentions: /@(Component|Directive|Injectable|Pipe)\(/,
  callbacks: /^ng(On(Init|Destroy|Changes)|DoCheck|After(View|Content)(Init|Checked))$/,
  readFile({ file, tree }) {
    for (const { 2: template = '', 3: name, indices } of tree.source.matchAll(TEMPLATE)) {
      const component = file.roots.find((root) => root.kind === 'class' && root.name === name);
      if (component?.symbol === undefined) continue;
      for (const expression of template.matchAll(EXPRESSION)) {
        for (const word of expression[0].matchAll(OWN_NAME)) {
          const member = component.members?.find((each) => each.name === word[0]);
          const line = file.lines.at((indices?.[2]?.[0] ?? 0) + expression.index + word.index);
          if (member) file.uses.push(['references', declared(member), component.symbol, line]);
        }
      }
    }
  },
};
