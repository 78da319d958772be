import { Flag, hasFlag } from '../extraction/declaration';
import {
  awaited,
  declared,
  either,
  firstOf,
  iterated,
  optional,
  UNKNOWN,
  type Draft,
  type DraftDeclaration,
} from '../extraction/drafts';
import { offer, shared } from '../extraction/shared';
import { foldersAbove } from '../languages/paths';
import type { Annotation } from './reading/annotations';
import type { Framework } from './reading/framework';
import type { FrameworkReader } from './reading/reader';

const AUTOUSE = '[autouse]';
/** Fixtures outside tests and `conftest.py`, which an import or `pytest_plugins` may bring in. */
const PLUGINS = 'pytest plugins';
const TEST_FILE = /(^|\/)(test_[^/]*|[^/]*_test|tests)\.py$/;

/** A test or fixture uses the fixtures that its parameters name, and is given what they give. */
export const pytest: Framework = {
  id: 'pytest',
  families: ['python'],
  paths: /test|fixture|plugin/,
  mentions: /\bpytest|^(async )?def test|^class Test\w*(\(\))?:/m,
  calls: {
    getfixturevalue(reader, call) {
      const name = reader.templates.literal(call.argument(0));
      if (name) reader.file.imply(fixtureNamed(name, placesOf(reader)), call.site);
    },
  },
  readFile(reader) {
    const { file } = reader;
    const forAll =
      /^pytestmark\b.*usefixtures\(([^)]*)\)/m.exec(reader.tree.source)?.[1]?.match(/\w+/g) ?? [];
    for (const definition of file.roots.filter(({ kind, owner }) => kind === 'function' && owner)) {
      const fixture = reader
        .annotationsOf(definition)
        .find(({ name }) => /^(yield_)?fixture$/.test(name));
      const isTest = !fixture && definition.name.startsWith('test') && TEST_FILE.test(file.path);
      const ownName = fixture && defineFixture(reader, definition, fixture);
      if (fixture || isTest)
        file.inSymbol(definition, () =>
          requestFixtures(reader, definition, ownName, isTest ? forAll : []),
        );
    }
  },
};

function defineFixture(
  reader: FrameworkReader,
  fixture: DraftDeclaration,
  annotation: Annotation,
): string {
  const { file, tree, templates } = reader;
  const name = templates.literal(annotation.option('name')) ?? fixture.name;
  const called: Draft = awaited(['call', declared(fixture)]);
  const isGenerator = /\byield\b/.test(tree.text(reader.nodeOf(fixture)));
  const [own = ''] = placesOf(reader, fixture);
  const isPlugin =
    fixture.owner === file.module && !TEST_FILE.test(file.path) && !isConftest(file.path);
  for (const place of isPlugin ? [own, PLUGINS] : [own]) {
    offer(file, place, name, declared(fixture));
    offer(file, place, `${name}()`, isGenerator ? iterated(called) : called);
  }
  if (tree.text(annotation.option('autouse')) === 'True')
    offer(file, own, AUTOUSE, declared(fixture));
  return name;
}

function requestFixtures(
  reader: FrameworkReader,
  user: DraftDeclaration,
  ownName: string | undefined,
  forAll: string[],
): void {
  const { file, tree, templates } = reader;
  const places = placesOf(reader, user);
  const node = reader.nodeOf(user);
  const marks = [user, user.owner ?? user].flatMap((each) => reader.annotationsOf(each));
  const argumentsOf = (mark: string): number[][] =>
    marks.filter(({ name }) => name === mark).map((each) => each.arguments);
  const given = marks
    .filter(({ name, text }) => name === 'parametrize' && !/\bindirect\b/.test(text))
    .flatMap((mark) => tree.text(mark.arguments[0] ?? mark.option('argnames')).match(/\w+/g) ?? []);
  const request = (name: string, site: number, from = places): void => {
    const near = firstOf(
      fixtureNamed(name, from),
      inheritedOrImported(user, name, ownName, file.module),
    );
    file.imply(near, site);
    // This adds nothing where the line above has made an edge.
    file.imply(firstOf(near, optional(shared(PLUGINS), name)), site, 'possibly');
  };

  const sites = tree.children(tree.child(node, 'parameters'));
  for (const parameter of user.parameters ?? []) {
    const { name } = parameter;
    if (given.includes(name) || hasFlag(parameter, Flag.Optional | Flag.Rest)) continue;
    // A fixture that overrides another may ask for it by its own name.
    const from = name === ownName ? places.slice(1) : places;
    request(name, sites.find((site) => /\w+/.exec(tree.text(site))?.[0] === name) ?? node, from);
    if (hasFlag(parameter, Flag.Typed)) continue;
    parameter.flags |= Flag.Typed;
    parameter.values = [firstOf(fixtureNamed(`${name}()`, from), UNKNOWN)];
  }
  for (const site of argumentsOf('usefixtures').flat())
    request(templates.literal(site) ?? '', site);
  for (const name of forAll) request(name, node);
  if (ownName === undefined)
    file.imply(either(places.map((place) => optional(shared(place), AUTOUSE))), node);
}

function fixtureNamed(name: string, places: string[]): Draft {
  return firstOf(...places.map((place) => optional(shared(place), name)));
}

function inheritedOrImported(
  { owner }: DraftDeclaration,
  name: string,
  ownName: string | undefined,
  module: DraftDeclaration,
): Draft {
  if (name === ownName) return UNKNOWN;
  const imported = module.members?.find((each) => each.kind === 'alias' && each.name === name);
  const inherited = owner?.bases?.map((base) => optional(base, name)) ?? [];
  return firstOf(...inherited, imported ? declared(imported) : UNKNOWN);
}

/** Where fixtures are looked for, nearest first: the class, the file, then each `conftest.py` above. */
function placesOf(
  { file }: FrameworkReader,
  { owner }: Pick<DraftDeclaration, 'owner'> = {},
): string[] {
  const own = isConftest(file.path) ? [] : [file.path];
  const inClass = owner?.kind === 'class' ? [`${file.path}:${owner.name}`] : [];
  return [...inClass, ...own, ...foldersAbove(file.path)].map((place) => `pytest ${place}`);
}

function isConftest(path: string): boolean {
  return /(^|\/)conftest\.py$/.test(path);
}
