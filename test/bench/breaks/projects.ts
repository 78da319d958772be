import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { library } from '../accuracy/libraries';
import { cached, run, type Corpus } from '../downloads';

export interface Project {
  corpus: Corpus;
  /** A compiler is slow, so each of its runs judges this many mutations, of different names. */
  batch: number;
  /** Decides which definitions are mutated. */
  seed?: string;
}

const jacksonDatabind: Corpus = {
  name: 'jackson-databind 2.17.2',
  grammar: 'java',
  extension: '.java',
  folder: () =>
    cached('jackson-databind-2.17.2-with-jars', (folder) => {
      for (const name of ['core:2.17.2', 'annotations:2.17.2', 'databind:2.17.2:jar:sources']) {
        const artifact = `-Dartifact=com.fasterxml.jackson.core:jackson-${name}`;
        run(folder, 'mvn', '-q', 'dependency:copy', artifact, '-DoutputDirectory=.');
      }
      const sources = join(folder, 'jackson-databind-2.17.2-sources.jar');
      run(folder, 'jar', 'xf', sources, 'com');
      rmSync(sources);
    }),
};

export const TUNING: Record<string, Project> = {
  typescript: { corpus: library('@tanstack/query-core'), batch: 25 },
  python: { corpus: library('jinja2'), batch: 40 },
  go: { corpus: library('go-git'), batch: 50 },
  java: { corpus: jacksonDatabind, batch: 50 },
};

/** Their misses are not printed. Some were read all the same, for jackson-databind and hcl's merges. */
export const HELD_OUT: Record<string, Project> = {
  typescript: { corpus: library('mobx'), batch: 25 },
  python: { corpus: library('werkzeug'), batch: 40 },
  go: { corpus: library('hcl'), batch: 50 },
  java: { corpus: jacksonDatabind, batch: 50, seed: 'held-out' },
};
