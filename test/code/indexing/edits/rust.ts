import fc from 'fast-check';
import { lines, oneOf, text, type EditableLanguage } from './language';

const type = oneOf('Oven', 'Pot', 'Heater');
const func = oneOf('make', 'cook');
const method = oneOf('heat', 'next');
const module = oneOf('crate', 'super', 'crate::a', 'crate::b', 'super::a', 'a', 'a::b', 'kit');

const value = fc.oneof(
  text`${type}::${method}()`,
  text`${func}()`,
  text`${module}::${func}()`,
  oneOf('given', 'given.part', 'self'),
);
const statement = fc.oneof(
  text`${value}.${method}();`,
  text`show!(${value}.${method}().${method}());`,
  text`let local = ${value}; local.${method}();`,
);
const signature = (name: fc.Arbitrary<string>) => text`fn ${name}(given: ${type}) -> ${type}`;
const body = text`{\n${lines(statement)}\n}`;

export const rust: EditableLanguage = {
  paths: ['lib', 'a', 'b', 'a/b', 'b/mod'].map((file) => `src/${file}.rs`).concat('kit/src/lib.rs'),
  header: fc.oneof(
    text`pub use ${module}::{${type}, ${func}};`,
    text`pub use ${module}::*;`,
    text`pub mod ${oneOf('a', 'b')};`,
  ),
  declaration: fc.oneof(
    { weight: 3, arbitrary: text`pub ${signature(func)} ${body}` },
    { weight: 3, arbitrary: text`pub struct ${type} { part: ${type} }` },
    { weight: 3, arbitrary: text`pub trait ${type}: ${type} { ${signature(method)}; }` },
    { weight: 2, arbitrary: text`impl ${type} { ${signature(method)} ${body} }` },
    { weight: 2, arbitrary: text`impl ${type} for ${type} { ${signature(method)} ${body} }` },
    oneOf('macro_rules! show { () => {} }', '// A remark.\n'),
  ),
  broken: oneOf('fn make(', 'impl Oven {', 'use crate::{', '  )'),
  manifests: {
    'Cargo.toml': ['package.name = "app"\ndependencies.kit.path = "kit"', 'package.name = "kit"'],
    'kit/Cargo.toml': ['package.name = "kit"', '[package'],
  },
};
