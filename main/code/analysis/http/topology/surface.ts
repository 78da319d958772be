import { readdirSync } from 'node:fs';
import { join, posix } from 'node:path';
import { byText, groupBy } from '../../../../platform/collections';
import { finished } from '../../../../platform/slices';
import type { Analysis } from '../../analyses/analysis';
import type { Graph } from '../../../graph/reading/graph';
import { foldersAbove } from '../../../languages/paths';
import {
  describeCall,
  describeEndpoint,
  type Service,
  type ServiceCall,
  type ServiceEndpoint,
} from '../results';
import { endpointsOf, outboundCallsOf } from '../routes';

/** What a checkout serves and asks for outside its tests. */
export interface Surface {
  services: Service[];
  endpoints: ServiceEndpoint[];
  calls: ServiceCall[];
}

/** A folder with one of these is built or shipped on its own. */
const MANIFEST =
  /^(package\.json|pyproject\.toml|setup\.py|requirements\.txt|go\.mod|Cargo\.toml|pom\.xml|build\.gradle(\.kts)?|Gemfile|composer\.json|Dockerfile|.+\.csproj)$/;
/** Where there is no manifest, the layout may still say so. */
const USUAL_FOLDER =
  /^((services|apps|packages|cmd)\/[^/]+|(front|back)end|[^/]+[-_]service)(?=\/)/;

export const httpSurface: Analysis<Surface> = {
  name: 'http-surface',
  run(graph) {
    const repo_id = graph.checkout.repoId;
    const served = finished(endpointsOf(graph)).filter(
      // A path of which no word is known would fit any call.
      ({ node, path, path_partial }) => !node.file.isTest && !(path_partial && !/\/\w/.test(path)),
    );
    const asked = finished(outboundCallsOf(graph)).filter(({ caller }) => !caller.file.isTest);
    const sites = [...served.map(describeEndpoint), ...asked.map(describeCall)];
    const byFolder = groupBy(sites, ({ file_path }) => serviceFolderOf(graph, file_path));

    const surface: Surface = { services: [], endpoints: [], calls: [] };
    for (const [folder, own] of [...byFolder].sort(([a], [b]) => byText(a, b))) {
      const id = byFolder.size > 1 && folder ? `${repo_id}/${folder}` : repo_id;
      const placed = own.map((site) => ({ ...site, repo_id, service: id }));
      const endpoints = placed.filter((site) => 'handler' in site);
      const calls = placed.filter((site) => 'caller' in site);
      surface.endpoints = surface.endpoints.concat(endpoints);
      surface.calls = surface.calls.concat(calls);
      surface.services.push({
        id,
        name: posix.basename(id),
        repo_id,
        folder,
        frameworks: [...new Set(endpoints.map(({ framework }) => framework))],
        endpoints: endpoints.length,
        calls: calls.length,
      });
    }
    return surface;
  },
};

function serviceFolderOf(graph: Graph, path: string): string {
  const marked = foldersAbove(path).find((folder) => folder && graph.memo(hasManifest, folder));
  if (marked) return marked;
  const usual = USUAL_FOLDER.exec(path)?.[0] ?? '';
  // `apps/` and `services/` are also where one application keeps its own parts.
  return /^(apps|services|packages)\//.test(usual) && graph.memo(hasManifest, '') ? '' : usual;
}

function hasManifest(graph: Graph, folder: string): boolean {
  try {
    return readdirSync(join(graph.checkout.root, folder)).some((name) => MANIFEST.test(name));
  } catch {
    // The folder is gone, and its files are about to leave the graph.
    return false;
  }
}
