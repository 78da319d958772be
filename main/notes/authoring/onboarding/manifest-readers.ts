import { parse as parseJson } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import { objectIn, stringsIn } from '../../../platform/json';

/** What a manifest declares. Dependencies are as it writes them, such as `zod ^4.1`. */
export interface Declared {
  name?: unknown;
  description?: unknown;
  /** Such as `Node >=20`. */
  requires?: string[];
  runtime?: string[];
  development?: string[];
  optional?: string[];
  /** The programs that it installs. */
  programs?: string[];
  scripts?: [name: string, command: string][];
  /** What builds it, where the file's name does not say. */
  builder?: unknown;
}

export interface ManifestReader {
  /** Matches a file's name. */
  file: RegExp;
  read(text: string, name: string): Declared;
}

const DEVELOPMENT = /dev|test|lint|doc/i;

const READERS: readonly ManifestReader[] = [
  {
    file: /^package\.json$/,
    read(text) {
      const json = jsonObject(text);
      return {
        name: json.name,
        description: json.description,
        requires: versioned(json.engines),
        runtime: [...versioned(json.dependencies), ...versioned(json.peerDependencies)],
        development: versioned(json.devDependencies),
        optional: versioned(json.optionalDependencies),
        programs: typeof json.bin === 'string' ? [json.bin] : targets(json.bin),
        scripts: commands(json.scripts),
      };
    },
  },
  {
    file: /^pyproject\.toml$/,
    read(text) {
      const toml = parseToml(text);
      const [project, poetry] = [at(toml, 'project'), at(toml, 'tool', 'poetry')];
      const poetryGroups = Object.values(at(poetry, 'group')).map((group) => objectIn(group));
      return {
        name: project.name ?? poetry.name,
        description: project.description ?? poetry.description,
        requires: stringsIn(project['requires-python']).map((range) => `Python ${range}`),
        runtime: [...stringsIn(project.dependencies), ...versioned(poetry.dependencies)],
        development: [
          ...Object.values(at(toml, 'dependency-groups')).flatMap(stringsIn),
          ...poetryGroups.flatMap(({ dependencies }) => versioned(dependencies)),
          ...versioned(poetry['dev-dependencies']),
        ],
        optional: Object.values(at(project, 'optional-dependencies')).flatMap(stringsIn),
        programs: [...targets(project.scripts), ...targets(poetry.scripts)],
        builder: at(toml, 'build-system')['build-backend'],
      };
    },
  },
  {
    file: /^setup\.py$/,
    read: (text) => ({
      name: /\bname\s*=\s*["']([^"']+)/.exec(text)?.[1],
      description: /\bdescription\s*=\s*["']([^"']+)/.exec(text)?.[1],
      runtime: captures(
        /install_requires\s*=\s*\[([^]*?["',\s])\]/.exec(text)?.[1],
        /["'](.+?)["']/g,
      ),
    }),
  },
  {
    file: /^setup\.cfg$/,
    read: (text) => ({
      name: /^name *= *(.+)/m.exec(text)?.[1],
      description: /^description *= *(.+)/m.exec(text)?.[1],
      requires: captures(text, /^python_requires *= *(.+)/gm).map((range) => `Python ${range}`),
      runtime: captures(/^install_requires *=(.*(\n[ \t].*)*)/m.exec(text)?.[1], /(\w.*)/g),
    }),
  },
  {
    file: /^([\w-]*requirements[\w-]*)\.txt$/,
    read: (text, name) => ({
      [DEVELOPMENT.test(name) ? 'development' : 'runtime']: captures(text, /^(\w[^#\\\n]*)/gm),
    }),
  },
  {
    file: /^Cargo\.toml$/,
    read(text) {
      const toml = parseToml(text);
      const { name, description, 'rust-version': version } = at(toml, 'package');
      return {
        name,
        description,
        requires: stringsIn(version).map((least) => `Rust ${least}`),
        runtime: [toml, at(toml, 'workspace')].flatMap((table) => versioned(table.dependencies)),
        development: [
          ...versioned(toml['dev-dependencies']),
          ...versioned(toml['build-dependencies']),
        ],
        programs: [toml.bin].flat().flatMap((program) => stringsIn(objectIn(program).name)),
      };
    },
  },
  {
    file: /^go\.mod$/,
    read: (text) => ({
      name: /^module +(\S+)/m.exec(text)?.[1],
      requires: captures(text, /^go +(\S+)/gm).map((least) => `Go ${least}`),
      runtime: captures(text, /^(?:require|\s)\s*([\w.-]+\.\S+ v\S+)\s*?$/gm),
    }),
  },
  {
    file: /^pom\.xml$/,
    read(text) {
      const all = captures(text, /<dependency>([^]*?)<\/dependency>/g);
      const named = (block: string): string =>
        captures(block, /<(?:artifactId|version)>(.*?)</g).join(' ');
      const isTest = (block: string): boolean => block.includes('<scope>test');
      const own = text.replace(/<(parent|dependencies|build)>[^]*?<\/\1>/g, '');
      return {
        name: /<artifactId>(.*?)</.exec(own)?.[1],
        description: /<description>([^<]*)/.exec(own)?.[1],
        runtime: all.filter((block) => !isTest(block)).map(named),
        development: all.filter(isTest).map(named),
      };
    },
  },
  {
    file: /^build\.gradle(\.kts)?$/,
    read: (text) => ({
      runtime: captures(
        text,
        /\b(?:implementation|api|runtimeOnly)[ (]+["']?([^"'()\s]+[:.][^"'()\s]+)/g,
      ),
      development: captures(text, /\btest[A-Z]\w+[ (]+["']?([^"'()\s]+[:.][^"'()\s]+)/g),
    }),
  },
  {
    file: /^Gemfile$|\.gemspec$/,
    read(text) {
      const groups = /^group\b.*\b(development|test)\b[^]*?^end|^.*_development_dependency.*/gm;
      const gems = /^\s*(?:gem|\w+\.add_\w*dependency)[ (]+["']([^"']+)/gm;
      return {
        runtime: captures(text.replace(groups, ''), gems),
        development: captures(text.match(groups)?.join('\n'), gems),
      };
    },
  },
  {
    file: /^composer\.json$/,
    read(text) {
      const json = jsonObject(text);
      return {
        name: json.name,
        description: json.description,
        runtime: versioned(json.require),
        development: versioned(json['require-dev']),
        scripts: commands(json.scripts),
      };
    },
  },
  {
    file: /\.csproj$/,
    read: (text) => ({
      requires: captures(text, /<TargetFrameworks?>(.*?)</g),
      runtime: captures(text, /<PackageReference\s+Include="([^"]+)"/g),
    }),
  },
  {
    file: /^Package\.swift$/,
    read: (text) => ({
      name: /\bname:\s*"([^"]+)/.exec(text)?.[1],
      runtime: captures(text, /\.package\([^)]*?url:\s*"[^"]*\/([^/"]+?)(?:\.git)?"/g),
    }),
  },
  {
    file: /^CMakeLists\.txt$/,
    read: (text) => ({
      name: /^\s*project\s*\(\s*([\w-]+)/im.exec(text)?.[1],
      runtime: captures(text, /^\s*find_package\s*\(\s*(\w+)/gim),
    }),
  },
];

export function readerFor(name: string): ManifestReader | undefined {
  return READERS.find(({ file }) => file.test(name));
}

/** The first group of each match. */
export function captures(text: string | undefined, pattern: RegExp): string[] {
  return Array.from(text?.matchAll(pattern) ?? [], (match) => match[1]!.trim());
}

function jsonObject(text: string): Record<string, unknown> {
  return objectIn(parseJson(text));
}

function at(table: unknown, ...keys: string[]): Record<string, unknown> {
  return keys.reduce((inner, key) => objectIn(inner[key]), objectIn(table));
}

function versioned(table: unknown): string[] {
  return Object.entries(objectIn(table)).map(([name, wanted]) =>
    [name, ...stringsIn(objectIn(wanted).version ?? wanted)].join(' '),
  );
}

function commands(table: unknown): [string, string][] {
  return Object.entries(objectIn(table)).map(([name, run]) => [name, stringsIn(run).join('; ')]);
}

function targets(table: unknown): string[] {
  return commands(table).map(([name, target]) => `${name} (${target})`);
}
