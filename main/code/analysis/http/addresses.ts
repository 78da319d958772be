import { groupBy } from '../../../platform/collections';
import type { FileNode, Graph } from '../../graph/reading/graph';
import { folderOf } from '../../languages/paths';

interface Address {
  file: FileNode;
  name: string;
  text: string;
}

/** A name in lower case is a route's parameter, unless it starts the text and says what it is. */
const HOLE = /^\$?\{\w*(?:[uU]rl|URL|[bB]ase|[pP]refix)\}|\$?\{[A-Z][A-Z\d_]+\}/g;

/** Fills each `{NAME}` that the file defines itself, imports, or has beside it. */
export function withAddresses(graph: Graph, file: FileNode, template: string): string {
  return template.replace(HOLE, (hole) => {
    const all = graph.memo(addressesByName, undefined).get(hole.replace(/\W/g, '')) ?? [];
    if (all.length === 0) return hole;
    const [nearest = []] = [
      all.filter((address) => address.file === file),
      all.filter((address) => graph.memo(importsOf, file).has(address.file)),
      all.filter((address) => folderOf(address.file.path) === folderOf(file.path)),
    ].filter((group) => group.length > 0);
    // Settings for development and production may disagree.
    const [only = hole, other] = new Set(nearest.map(({ text }) => text));
    return other === undefined ? only : hole;
  });
}

function addressesByName(graph: Graph): Map<string, Address[]> {
  const sql = `SELECT file_id, method, path FROM http_sites WHERE checkout_id = ? AND role = 'address'`;
  const addresses = graph
    .rows<[number, string, string]>(sql, graph.checkout.id)
    .map(([row, name, text]) => ({ file: graph.file(row), name, text }));
  return groupBy(addresses, ({ name }) => name);
}

function importsOf(graph: Graph, file: FileNode): Set<FileNode> {
  return new Set(graph.leaving(file, ['imports']).map(({ node }) => node.file));
}
