// Draws every icon in assets/ from the outlines in stones.json. Needs librsvg's rsvg-convert.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const assets = join(import.meta.dirname, '../assets');
const outlines = JSON.parse(readFileSync(join(assets, 'stones.json'), 'utf8'));

const SLATE = '#23262b';
const STONES = ['#ffffff', '#dedcd5', '#b4b2aa'];

/** Each state has a shape as well as a colour, since macOS shows only the shape. */
const BADGES = {
  idle: undefined,
  indexing: {
    colour: '#6f9bff',
    shape: 'M27 0a5 5 0 1 0 5 5h-2.5A2.5 2.5 0 1 1 27 2.5z',
  },
  'needs-you': { colour: '#f2b63c', shape: 'M27 0.5a4.5 4.5 0 1 0 0 9a4.5 4.5 0 1 0 0-9z' },
  error: { colour: '#f2605a', shape: 'M27 0l5 9h-10z' },
};

const svg = (body) => `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32">${body}</svg>\n`;

function stones(colours, scale) {
  const paths = outlines.map((outline, index) => `<path d="${outline}" fill="${colours[index]}"/>`);
  const place = `translate(16 16) scale(${scale}) translate(-16 -16)`;
  return `<g transform="${place}">${paths.join('')}</g>`;
}

function tile(margin, scale) {
  const side = 32 - 2 * margin;
  const box = `x="${margin}" y="${margin}" width="${side}" height="${side}" rx="${side * 0.225}"`;
  return `<rect ${box} fill="${SLATE}"/>${stones(STONES, scale)}`;
}

function withBadge(picture, badge, colour = badge?.colour) {
  if (!badge) return picture;
  const hole = `<rect width="32" height="32" fill="#fff"/><circle cx="27.5" cy="5" r="6.5"/>`;
  const mark = `<path d="${badge.shape}" fill="${colour}"/>`;
  return `<mask id="hole">${hole}</mask><g mask="url(#hole)">${picture}</g>${mark}`;
}

function writePng(name, body, size) {
  const output = join(assets, `${name}.png`);
  execFileSync('rsvg-convert', ['--width', String(size), '--output', output], { input: svg(body) });
}

mkdirSync(join(assets, 'tray'), { recursive: true });
writeFileSync(join(assets, 'icon.svg'), svg(tile(0, 0.74)));
writePng('icon', tile(2.5, 0.6), 512);
for (const [state, badge] of Object.entries(BADGES)) {
  const coloured = withBadge(tile(0, 0.8), badge);
  const template = withBadge(stones(['#000', '#000', '#000'], 1), badge, '#000');
  writePng(`tray/${state}`, coloured, 32);
  writePng(`tray/${state}Template`, template, 16);
  writePng(`tray/${state}Template@2x`, template, 32);
}
