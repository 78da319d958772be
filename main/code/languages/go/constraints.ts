import { words, type Project } from '../language';

/** The builds by which namesakes in one package are told apart. The first is the default. */
const BUILDS = Object.entries({
  linux: words('linux unix amd64 cgo gc'),
  darwin: words('darwin unix arm64 cgo gc'),
  windows: words('windows amd64 gc'),
});

const SYSTEMS = words(`
  aix android darwin dragonfly freebsd hurd illumos ios js linux netbsd openbsd plan9 solaris
  wasip1 windows zos
`);
const PROCESSORS = words(`
  386 amd64 arm arm64 loong64 mips mips64 mips64le mipsle ppc64 ppc64le riscv64 s390x wasm
`);
const MAX_CONSTRAINT_LENGTH = 1000;

/** A key for each build that leaves the file out, by its name or its `//go:build` line. */
export function keysOfConstraints(path: string, source: string): string[] {
  const header = source.slice(0, Math.max(0, source.search(/^package\s/m)));
  const constraint = /^\/\/go:build (.*)/m.exec(header)?.[1] ?? olderConstraintIn(header);
  const required = tagsInName(path);
  return BUILDS.filter(([, tags]) => {
    return !required.every((tag) => tags.has(tag)) || !holds(constraint, tags);
  }).map(([build]) => exclusionKey(build, path));
}

export function isBuiltWith(from: string, other: string, project: Project): boolean {
  if (from === other) return true;
  const [build] = BUILDS.find(([name]) => !project.hasKey(exclusionKey(name, from))) ?? [];
  return build !== undefined && !project.hasKey(exclusionKey(build, other));
}

function exclusionKey(build: string, path: string): string {
  return `go-excluded:${build} ${path}`;
}

function tagsInName(path: string): string[] {
  const name = path.slice(path.lastIndexOf('/') + 1).replace(/(_test)?\.go$/, '');
  const [last = '', previous = ''] = name.split('_').slice(1).reverse();
  if (PROCESSORS.has(last)) return SYSTEMS.has(previous) ? [previous, last] : [last];
  return SYSTEMS.has(last) ? [last] : [];
}

/** In `// +build` lines a space means "or" and a comma "and". */
function olderConstraintIn(header: string): string {
  return [...header.matchAll(/^\/\/ ?\+build (.*)/gm)]
    .map(([, line = '']) => `(${line.trim().replace(/\s+/g, '||').replaceAll(',', '&&')})`)
    .join('&&');
}

function holds(constraint: string, tags: ReadonlySet<string>): boolean {
  const tokens = constraint.slice(0, MAX_CONSTRAINT_LENGTH).match(/[\w.]+|&&|\|\||[!()]/g) ?? [];
  const take = (token: string): boolean => tokens[0] === token && tokens.shift() === token;
  const readTerm = (): boolean => {
    if (take('!')) return !readTerm();
    if (take('(')) return [readAlternatives(), take(')')].every(Boolean);
    const tag = tokens.shift() ?? '';
    return tags.has(tag) || tag.startsWith('go1.');
  };
  const readAlternatives = (): boolean => {
    let all = readTerm();
    while (take('&&')) all = readTerm() && all;
    return (take('||') && readAlternatives()) || all;
  };
  return tokens.length === 0 || readAlternatives();
}
