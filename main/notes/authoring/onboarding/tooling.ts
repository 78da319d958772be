import type { ProjectFiles } from '../project-files';

export type Purpose = 'install' | 'build' | 'test' | 'style' | 'ci' | 'deploy' | 'guide';

export interface ToolInUse {
  name: string;
  /** The files that show it. */
  paths: string[];
  /** How it is usually run. */
  command?: string;
}

/** `file` matches a whole path. `mention` is looked for in the shared settings files. */
type Sign = [name: string, file: RegExp | undefined, command?: string, mention?: RegExp];

const SHARED_SETTINGS = /^(pyproject\.toml|setup\.cfg|tox\.ini|package\.json)$/;

const SIGNS: Record<Purpose, Sign[]> = {
  install: [
    ['pnpm', /^pnpm-(lock|workspace)\.yaml$/, 'pnpm install'],
    ['Yarn', /^yarn\.lock$/, 'yarn install'],
    ['Bun', /^bun\.lockb?$/, 'bun install'],
    ['npm', /^package-lock\.json$/, 'npm ci'],
    ['uv', /^uv\.lock$/, 'uv sync'],
    ['Poetry', /^poetry\.lock$/, 'poetry install'],
    ['Pipenv', /^Pipfile$/, 'pipenv install'],
    ['pip', /^requirements\.txt$/, 'pip install -r requirements.txt'],
    ['Bundler', /^Gemfile$/, 'bundle install'],
    ['Composer', /^composer\.json$/, 'composer install'],
    ['Dev Containers', /^\.devcontainer\/devcontainer\.json$/],
    ['Nix', /^(flake|shell)\.nix$/],
  ],
  build: [
    ['Make', /^(GNU)?[Mm]akefile$/, 'make'],
    ['just', /^[Jj]ustfile$/, 'just --list'],
    ['Cargo', /^Cargo\.toml$/, 'cargo build'],
    ['Go', /^go\.mod$/, 'go build ./...'],
    ['Maven', /^pom\.xml$/, 'mvn package'],
    ['Gradle', /^build\.gradle(\.kts)?$/, 'gradle build'],
    ['.NET', /^[^/]+\.(sln|csproj)$/, 'dotnet build'],
    ['CMake', /^CMakeLists\.txt$/, 'cmake -B build && cmake --build build'],
    ['Swift Package Manager', /^Package\.swift$/, 'swift build'],
    ['Bazel', /^(MODULE\.bazel|WORKSPACE)$/, 'bazel build //...'],
    ['TypeScript', /^tsconfig\.json$/],
    ['Vite', /^vite\.config\.\w+$/],
    ['webpack', /^webpack\.config\.\w+$/],
    ['Turborepo', /^turbo\.json$/],
    ['Sphinx for the docs', /^docs?\/(source\/)?conf\.py$/],
  ],
  test: [
    ['pytest', /^(pytest\.ini|(tests?\/)?conftest\.py)$/, 'pytest', /^\[tool[.:]pytest/m],
    ['tox', /^tox\.(ini|toml)$/, 'tox', /^\[tool\.tox/m],
    ['Vitest', /^vitest\.\w+\.\w+$/, 'npx vitest run', /"vitest":/],
    ['Jest', /^jest\.config\.\w+$/, 'npx jest', /"jest":/],
    ['Mocha', /^\.mocharc\./, 'npx mocha', /"mocha":/],
    ['Playwright', /^playwright\.config\.\w+$/, 'npx playwright test'],
    ['RSpec', /^\.rspec$/, 'bundle exec rspec'],
    ['PHPUnit', /^phpunit\.xml(\.dist)?$/, 'vendor/bin/phpunit'],
    ['Cargo', /^Cargo\.toml$/, 'cargo test'],
    ['Go', /^go\.mod$/, 'go test ./...'],
  ],
  style: [
    ['Prettier', /^(\.prettierrc|prettier\.config\.)/, undefined, /"prettier":/],
    ['ESLint', /^(\.eslintrc|eslint\.config\.)/],
    ['Biome', /^biome\.jsonc?$/],
    ['Ruff', /^\.?ruff\.toml$/, undefined, /^\[tool\.ruff/m],
    ['Black', undefined, undefined, /^\[tool\.black/m],
    ['Flake8', /^\.flake8$/, undefined, /^\[flake8/m],
    ['mypy', /^\.?mypy\.ini$/, undefined, /^\[(tool\.)?mypy/m],
    ['Pyright', /^pyrightconfig\.json$/, undefined, /^\[tool\.pyright/m],
    ['rustfmt', /^\.?rustfmt\.toml$/],
    ['golangci-lint', /^\.golangci\./],
    ['RuboCop', /^\.rubocop\.yml$/],
    ['clang-format', /^\.clang-format$/],
    ['EditorConfig', /^\.editorconfig$/],
    ['pre-commit', /^\.pre-commit-config\.yaml$/, 'pre-commit run --all-files'],
  ],
  ci: [
    ['GitHub Actions', /^\.github\/workflows\/.+\.ya?ml$/],
    ['GitLab CI', /^\.gitlab-ci\.yml$/],
    ['CircleCI', /^\.circleci\/config\.yml$/],
    ['Azure Pipelines', /^azure-pipelines\.yml$/],
    ['Travis CI', /^\.travis\.yml$/],
    ['Jenkins', /^Jenkinsfile$/],
  ],
  deploy: [
    ['Docker', /(^|\/)(Dockerfile[\w.-]*|Containerfile)$/],
    ['Docker Compose', /(^|\/)(docker-)?compose[\w.-]*\.ya?ml$/],
    ['Helm', /(^|\/)Chart\.yaml$/],
    ['Kubernetes', /(^|\/)(k8s|kubernetes)\/.+\.ya?ml$|kustomization\.yaml$/],
    ['Terraform', /\.tf$/],
    ['Procfile', /^Procfile$/],
    ['Vercel', /^vercel\.json$/],
    ['Netlify', /^netlify\.toml$/],
    ['Fly.io', /^fly\.toml$/],
    ['Cloudflare Workers', /^wrangler\.(toml|jsonc?)$/],
    ['Serverless', /^serverless\.ya?ml$/],
    ['Read the Docs', /^\.readthedocs\.ya?ml$/],
    ['electron-builder', /^electron-builder\.\w+$/],
  ],
  guide: [
    ['For contributors', /^((\.github|docs?)\/)?(contributing|developing|hacking)(\.\w+)?$/i],
    ['On the design', /^(docs?\/)?(architecture|design)\.\w+$/i],
    ['For agents', /^((AGENTS|CLAUDE|GEMINI)\.md|\.github\/copilot-instructions\.md)$/],
    ['Changes', /^(changelog|changes|history|news)(\.\w+)?$/i],
  ],
};

export function toolsFor(purpose: Purpose, files: ProjectFiles): ToolInUse[] {
  const shared = files.matching(SHARED_SETTINGS).map((path) => ({ path, text: files.read(path) }));
  return SIGNS[purpose].flatMap(([name, file, command, mention]) => {
    const mentioning = shared.filter(({ text }) => mention?.test(text)).map(({ path }) => path);
    const paths = [...new Set([...(file ? files.matching(file) : []), ...mentioning])];
    return paths.length > 0 ? { name, paths, command } : [];
  });
}
