import fc from 'fast-check';
import { FOLDERS, oneOf, text, type EditableLanguage } from './language';

const name = oneOf('make', 'cook', 'heat');

/** Each part means something in one kind of file, and a move turns one kind into another. */
export const mixed: EditableLanguage = {
  paths: FOLDERS.flatMap((folder) =>
    ['a.py', 'run', 'a.md', 'a.yml', 'a.html'].map((file) => `${folder}/${file}`),
  ),
  header: fc.oneof(
    oneOf('#!/usr/bin/env python3'),
    text`from ${oneOf('app', 'lib', 'lib.core')}.a import ${name}`,
  ),
  declaration: fc.oneof(
    {
      weight: 3,
      arbitrary: text`def ${name}():
    ${name}()`,
    },
    text`${oneOf('#', '##')} ${name}
A remark.`,
    text`${name}:
  ${name}: "{{ x.${name} }}"`,
  ),
  broken: oneOf('def cook(', '```', '\0\x01\x02\x03'),
  manifests: { 'package.json': ['{"name": "cook"}', '{"cook": {"heat": '], '.env': ['cook=1'] },
  edgeKinds: ['imports'],
};
