import type { SyntaxNode, SyntaxTree } from '../../../native/syntax-tree';

/** What a node does with a name inside it. Grammars call these much alike. */
const ROLES = new Map(
  Object.entries({
    access: `attribute member_expression selector_expression field_expression field_access
      member_access_expression navigation_expression navigation_suffix qualified_identifier
      scoped_property_access_expression`,
    list: `pattern_list tuple_pattern list_pattern expression_list left_assignment_list
      array_pattern directly_assignable_expression`,
    assignment: `assignment augmented_assignment operator_assignment assignment_expression
      augmented_assignment_expression reference_assignment_expression assignment_statement
      compound_assignment_expr`,
    update: 'update_expression inc_statement dec_statement delete_statement',
    unary: 'unary_expression prefix_unary_expression postfix_unary_expression',
  }).flatMap(([role, types]) => types.split(/\s+/).map((type) => [type, role] as const)),
);

/** Whether the name at `site` is assigned to, stepped or deleted. `a.b.c = 1` only reads `b`. */
export function isAssigned(tree: SyntaxTree, site: SyntaxNode): boolean {
  const parent = tree.parent(site);
  switch (ROLES.get(tree.type(parent))) {
    case 'access':
      return tree.end(parent) === tree.end(site) && isAssigned(tree, parent);
    case 'list':
      return isAssigned(tree, parent);
    case 'assignment':
      return site === parent + 1;
    case 'update':
      return true;
    case 'unary':
      return /^(\+\+|--|delete\b)|(\+\+|--)$/.test(tree.text(parent));
    default:
      return false;
  }
}
