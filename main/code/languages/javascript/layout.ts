import type { Layout } from '../layout';
import { words } from '../language';

export const layout: Layout = {
  // Parameters and arguments are here for `x => x` and `new Thing`, and unions for a leading `|`.
  wrappers: words(`parenthesized_expression parenthesized_type formal_parameters
    required_parameter arguments union_type`),
  ignored: words('empty_statement'),
  optional: words('; ( )'),
  optionalIn: { union_type: '|', object_type: ',', interface_body: ',' },
  strings: words('string'),
  quotesKeys: true,
  prose: words('jsx_text'),
  spacers: words('jsx_expression'),
  numbers: words('number'),
};
