import { join, relative } from 'node:path';
import ts from 'typescript';
import { packageRoot } from '../../../../native/package-root';
import { filesIn } from '../../downloads';
import type { Position, Site } from '../site';

/** Asks the TypeScript compiler what each call in a folder resolves to. */
export function askTypeScript(root: string): Site[] {
  const paths = filesIn(root, '.ts').map((path) => join(root, path));
  const program = ts.createProgram(paths, {
    strict: true,
    target: ts.ScriptTarget.ESNext,
    module: ts.ModuleKind.Preserve,
    allowImportingTsExtensions: true,
    typeRoots: [join(packageRoot, 'node_modules/@types')],
    types: ['node'],
  });
  const checker = program.getTypeChecker();
  const isInside = (node: ts.Node) => paths.includes(node.getSourceFile().fileName);

  const positionOf = (node: ts.Node): Position => {
    const source = node.getSourceFile();
    const { line } = source.getLineAndCharacterOfPosition(node.getStart());
    return { file: relative(root, source.fileName), line: line + 1 };
  };
  const namePosition = (node: ts.Declaration) => positionOf(ts.getNameOfDeclaration(node) ?? node);

  const siteOf = (call: ts.CallExpression | ts.NewExpression): Site => {
    const name = nameOf(call.expression);
    const named = declarationsOf(name, checker);
    const resolved = checker.getResolvedSignature(call)?.declaration;
    const signature = resolved && ts.isExpression(resolved) ? resolved.parent : resolved;
    // A variable or parameter says little, but its signature may lead to a named function.
    const isNamed = signature && !ts.isJSDocSignature(signature) && isCallable(signature);
    const callables = named.some(isCallable)
      ? named.filter(isCallable)
      : isNamed
        ? [signature]
        : [];
    const known = callables.length > 0 ? callables : named;
    return {
      ...positionOf(name),
      name: name.getText().slice(0, 60),
      start: positionOf(call).line,
      targets: callables.filter(isInside).map(namePosition),
      holders: known.length > 0 ? named.filter(isInside).filter(isHolder).map(namePosition) : [],
      external: known.length > 0 && !known.some(isInside),
    };
  };

  const sites = [];
  const visit = (node: ts.Node) => {
    if (ts.isCallExpression(node) || ts.isNewExpression(node)) sites.push(siteOf(node));
    ts.forEachChild(node, visit);
  };
  for (const path of paths) visit(program.getSourceFile(path));
  return sites;
}

function nameOf(callee: ts.Expression): ts.Node {
  if (ts.isNonNullExpression(callee) || ts.isParenthesizedExpression(callee)) {
    return nameOf(callee.expression);
  }
  return ts.isPropertyAccessExpression(callee) ? callee.name : callee;
}

function declarationsOf(name: ts.Node, checker: ts.TypeChecker): ts.Declaration[] {
  if (!ts.isMemberName(name) && name.kind !== ts.SyntaxKind.SuperKeyword) return [];
  const symbol = checker.getSymbolAtLocation(name);
  const isAlias = symbol && symbol.flags & ts.SymbolFlags.Alias;
  return (isAlias ? checker.getAliasedSymbol(symbol) : symbol)?.declarations ?? [];
}

/** A function, method or class, also one that is written as the value of a name. */
function isCallable(node: ts.Node): boolean {
  if (ts.isFunctionDeclaration(node) || ts.isClassLike(node)) return true;
  if (ts.isMethodDeclaration(node) || ts.isConstructorDeclaration(node)) return true;
  if (ts.isMethodSignature(node)) return hasNamedOwner(node);
  const holdsValue =
    ts.isVariableDeclaration(node) ||
    ts.isPropertyDeclaration(node) ||
    ts.isPropertyAssignment(node);
  const value = holdsValue ? node.initializer : undefined;
  return value !== undefined && (ts.isArrowFunction(value) || ts.isFunctionExpression(value));
}

/** A top-level variable, or a member whose type is a function. */
function isHolder(node: ts.Declaration) {
  if (ts.isVariableDeclaration(node)) {
    const scope = node.parent.parent.parent;
    return ts.isSourceFile(scope) || ts.isModuleBlock(scope);
  }
  const type =
    ts.isPropertySignature(node) || ts.isPropertyDeclaration(node) ? node.type : undefined;
  return type !== undefined && ts.isFunctionTypeNode(type);
}

/** A member of a type that is written inline, in a parameter say, is nothing one could look up. */
function hasNamedOwner({ parent }: ts.Node) {
  let owner = parent;
  while (ts.isTypeLiteralNode(owner) || ts.isIntersectionTypeNode(owner)) owner = owner.parent;
  return ts.isInterfaceDeclaration(owner) || ts.isTypeAliasDeclaration(owner);
}
