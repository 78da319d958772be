export interface Table {
  /** Says what was measured, and how. */
  title: string;
  /** The first row holds the headings. */
  rows: string[][];
}

export function formatTable({ title, rows }: Table) {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  const line = (cells) => `| ${cells.map((cell, at) => cell.padEnd(widths[at])).join(' | ')} |`;
  const [headings, ...body] = rows;
  const rule = widths.map((width) => '-'.repeat(width));
  return [title, '', ...[headings, rule, ...body].map(line)].join('\n');
}

/** One row: two figures, and the first as a share of the second. */
export function compared(label: string, [ours, theirs]: number[], format: (n: number) => string) {
  return [label, format(ours), format(theirs), (ours / theirs).toFixed(2)];
}

/** Interpolates between the two nearest values. */
export function quantile(values: number[], share: number) {
  const sorted = values.toSorted((a, b) => a - b);
  const position = (sorted.length - 1) * share;
  const [below, above] = [sorted[Math.floor(position)], sorted[Math.ceil(position)]];
  return below + (above - below) * (position % 1);
}

/** How many milliseconds `work` took. */
export async function timeOf(work: () => Promise<unknown>) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export const median = (values: number[]) => quantile(values, 0.5);

export const seconds = (ms: number) => `${(ms / 1000).toFixed(2)} s`;
export const milliseconds = (ms: number) => `${ms.toFixed(ms < 100 ? 1 : 0)} ms`;
export const mebibytes = (bytes: number) => `${Math.round(bytes / 2 ** 20)} MiB`;

/** Progress goes to standard error, so that standard output is just the report. */
export function announce(activity: string) {
  console.error(`  ${activity}…`);
}
