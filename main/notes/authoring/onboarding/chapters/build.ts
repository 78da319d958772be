import { parse as parseYaml } from 'yaml';
import { objectIn, stringsIn } from '../../../../platform/json';
import { series } from '../../../../platform/wording';
import type { ProjectFiles } from '../../project-files';
import { captures } from '../manifest-readers';
import { SIDE_FOLDER } from '../manifests';
import type { Survey } from '../survey';
import { toolsFor, type ToolInUse } from '../tooling';
import { code, section, sentences, toolLine, type Chapter } from './writing';

const COMMAND_KEYS = new Set(['run', 'script', 'command', 'uses']);
/** Steps that every pipeline has. */
const ROUTINE_STEP = /^(actions\/|echo |#|cd |set |export )|\/setup-/;
const MAKE_TARGET = /^([a-z][\w-]*) *:(?!=)/gm;
const CONTAINER_LINE = /^((?:FROM|EXPOSE|CMD|ENTRYPOINT) .+)/gm;

export function buildAndDeploy({ name, files, manifests }: Survey): Chapter {
  const install = toolsFor('install', files);
  const build = toolsFor('build', files);
  const test = toolsFor('test', files);
  const ci = toolsFor('ci', files);
  const deploy = toolsFor('deploy', files);
  const said = (verb: string, tools: Tools): string | false =>
    tools.length > 0 && `${verb} ${tools.map((tool) => tool.name).join(', ')}`;
  const backends = manifests.flatMap(({ path, builder }) => {
    return builder ? { name: builder, paths: [path] } : [];
  });
  const scripted = manifests.filter(({ scripts = [] }) => scripts.length > 0);
  const scriptNames = scripted[0]?.scripts?.map(([script]) => script) ?? [];
  const programs = manifests.flatMap((manifest) => manifest.programs ?? []);

  const summary = sentences(
    said('Set up with', install),
    said('Built with', [...backends.slice(0, 1), ...build]),
    said('Tested with', test),
    said('Checked on', ci),
    scriptNames.length > 0 && `Scripts: ${series(scriptNames, 6)}`,
  );
  return {
    summary: summary || `No build, test or CI settings were found in ${name}.`,
    sections: [
      ...section('Set up', install.map(toolLine)),
      ...section('Build', [...build, ...backends].map(toolLine), 8),
      ...section('Test', test.map(toolLine)),
      ...scripted.slice(0, 2).flatMap(({ path, scripts = [] }) => {
        const lines = scripts.map(([script, command]) => `${script}: ${code(command)}`);
        return section(`Scripts in ${path}`, lines, 14);
      }),
      ...files.matching(/^((GNU)?[Mm]akefile|[Jj]ustfile)$/).flatMap((path) => {
        const targets = [...new Set(captures(files.read(path), MAKE_TARGET))];
        return section(`Targets in ${path}`, targets.length > 0 ? [series(targets, 30)] : []);
      }),
      ...section('Programs that it installs', programs.map(code), 8),
      ...section('Continuous integration', pipelineLines(ci, files), 8),
      ...section('Deploy', deployLines(deploy, files)),
    ],
  };
}

type Tools = ToolInUse[];

function pipelineLines(tools: Tools, files: ProjectFiles): string[] {
  return tools
    .flatMap(({ paths }) => paths)
    .map((path) => {
      const steps = [...new Set(stepsOf(files.read(path)))];
      return steps.length > 0 ? `${code(path)} runs ${series(steps.map(code), 4)}` : code(path);
    });
}

function stepsOf(yaml: string): string[] {
  try {
    const steps = commandsIn(parseYaml(yaml, { logLevel: 'silent' }));
    return steps
      .map((step) => step.replace(/@\w{40}$/, ''))
      .filter((step) => !ROUTINE_STEP.test(step));
  } catch {
    return [];
  }
}

function commandsIn(value: unknown): string[] {
  return Object.entries(objectIn(value)).flatMap(([key, inner]) => {
    const own = COMMAND_KEYS.has(key) ? stringsIn(inner) : [];
    return own.length > 0 ? own.map((text) => text.trim().split('\n', 1)[0]!) : commandsIn(inner);
  });
}

function deployLines(tools: Tools, files: ProjectFiles): string[] {
  return tools.flatMap((tool) => {
    const paths = tool.paths.filter((path) => !SIDE_FOLDER.test(path));
    if (paths.length === 0) return [];
    const details = captures(files.read(paths[0]!), CONTAINER_LINE).map(code);
    return [toolLine({ ...tool, paths }), ...details.slice(0, 4)].join(', ');
  });
}
