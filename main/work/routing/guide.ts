import { join } from 'node:path';
import { within } from '../../platform/clock';
import type { Platform } from '../../platform/platform';
import { TextVectors, type Embedder } from '../../search';
import { JsonFile, type Problem } from '../../notes';
import { bookFrom, DEFAULT_BOOK, type RouteBook } from './route-book';
import { Router, type Meaning } from './router';
import { mapRoles, type RoleSetting } from './servers';

/** The names of the MCP servers in the configs of the user's agents. */
export type ConnectedServers = () => readonly string[] | Promise<readonly string[]>;

/** The examples are embedded once for each home and model. Every later wait is for nothing. */
const EXAMPLES_WAIT_MS = 12_000;

/** What `orient` steers by: the routes in force, their examples' vectors, and the user's servers. */
export class Guide {
  readonly file: JsonFile<RouteBook>;
  private readonly vectors: TextVectors<string>;
  private current: Router | undefined;

  constructor(
    private readonly platform: Platform,
    private readonly embedder: Embedder,
    private readonly connectedServers: ConnectedServers = () => [],
  ) {
    this.file = new JsonFile(join(platform.home.experience, 'routes.json'), bookFrom);
    this.vectors = new TextVectors({ ...platform, embedder }, (example) => example);
  }

  /** By the defaults alone while `routes.json` is damaged. */
  get router(): Router {
    const book = this.file.read().content ?? DEFAULT_BOOK;
    if (this.current?.book === book) return this.current;
    this.current = new Router(book);
    for (const example of this.current.examples) this.vectors.set(example, `route\n${example}`);
    return this.current;
  }

  problems(): Problem[] {
    const { problem } = this.file.read();
    return problem ? [problem] : [];
  }

  /** Undefined without a model, and for words that the model does not know. */
  async meaningOf(task: string): Promise<Meaning | undefined> {
    const isDownloading = this.embedder.status.state === 'downloading';
    if (!isDownloading) await within(this.platform.clock, EXAMPLES_WAIT_MS, this.vectors.fill());
    const probe = await this.vectors.probe(task);
    if (!probe || probe.isGibberish) return undefined;
    return { vector: probe.vector, vectorOf: (example) => this.vectors.vectorOf(example) };
  }

  async roles(): Promise<RoleSetting[]> {
    const { server_roles } = this.platform.settings.current;
    return mapRoles(this.router.book.roles, server_roles, await this.connectedServers());
  }

  close(): void {
    this.vectors.clear();
  }
}
