const TOPICS = { billing: 'invoice', mail: 'letter', stock: 'crate' };

/**
 * Three topics of four files. Each function calls into the other files of its topic, and all of
 * them call one helper. `flat` puts every file in the same folder.
 */
export function threeTopics({ flat = false } = {}) {
  const files = { 'src/util.ts': 'export function log() {}\n' };
  for (const [topic, noun] of Object.entries(TOPICS)) {
    const names = [topic, `${noun}_a`, `${noun}_b`, `${noun}_c`];
    for (const name of names) {
      const others = names.filter((other) => other !== name);
      const calls = others.map((other) => `${other}0();`).join(' ');
      const count = name === topic ? 12 : 3;
      files[flat ? `src/${name}.ts` : `src/${topic}/${name}.ts`] = [
        `import { log } from '${flat ? '.' : '..'}/util';`,
        ...others.map((other) => `import { ${other}0 } from './${other}';`),
        ...Array.from(
          { length: count },
          (_, n) => `export function ${name}${n}() { log(); ${calls} }`,
        ),
        '',
      ].join('\n');
    }
  }
  return files;
}
