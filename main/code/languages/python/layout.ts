import type { Layout } from '../layout';
import { words } from '../language';

export const layout: Layout = {
  wrappers: words('parenthesized_expression argument_list'),
  ignored: words('line_continuation'),
  optional: words('; ( )'),
  aliases: { expression_list: 'tuple', pattern_list: 'tuple_pattern' },
  strings: words('string'),
  stringRow: 'concatenated_string',
  hasDocstrings: true,
  numbers: words('integer float'),
  neverEmpty: 'block',
};
