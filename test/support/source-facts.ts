import ts from 'typescript';

/** What a TypeScript or Svelte file imports, and how it reads the time. */
export function sourceFacts(path: string, text: string) {
  const code = path.endsWith('.svelte') ? scriptsOf(text) : text;
  const imports: { specifier: string; typeOnly: boolean }[] = [];
  const timeUses: string[] = [];
  const visit = (node: ts.Node) => {
    const [specifier, typeOnly = false] = importAt(node) ?? [];
    if (specifier && ts.isStringLiteralLike(specifier)) {
      imports.push({ specifier: specifier.text, typeOnly });
    }
    const timeUse = timeUseAt(node);
    if (timeUse) timeUses.push(timeUse);
    node.forEachChild(visit);
  };
  visit(ts.createSourceFile('source.ts', code, ts.ScriptTarget.Latest, true));
  return { imports, timeUses };
}

function scriptsOf(component: string) {
  const scripts = component.matchAll(/<script(?:"[^"]*"|[^">])*>(.*?)<\/script>/gs);
  return [...scripts].map(([, code]) => code).join('\n');
}

/** `import { type A } from` still loads the module, so only `import type` counts as type-only. */
function importAt(node: ts.Node): [ts.Node | undefined, boolean?] | undefined {
  if (ts.isImportDeclaration(node)) {
    return [node.moduleSpecifier, node.importClause?.phaseModifier === ts.SyntaxKind.TypeKeyword];
  }
  if (ts.isExportDeclaration(node)) return [node.moduleSpecifier, node.isTypeOnly];
  if (ts.isImportTypeNode(node)) return [(node.argument as ts.LiteralTypeNode).literal, true];
  if (ts.isModuleDeclaration(node)) return [node.name, true];
  if (ts.isCallExpression(node) && /^(import|require)$/.test(node.expression.getText())) {
    return [node.arguments[0]];
  }
  return undefined;
}

function timeUseAt(node: ts.Node) {
  if (ts.isNewExpression(node) && node.expression.getText() === 'Date' && !node.arguments?.length) {
    return 'new Date()';
  }
  if (ts.isIdentifier(node) && /^set(Timeout|Interval)$/.test(node.text)) return node.text;
  const member = ts.isPropertyAccessExpression(node) ? node.getText() : '';
  return ['Date.now', 'AbortSignal.timeout'].includes(member) ? member : undefined;
}
