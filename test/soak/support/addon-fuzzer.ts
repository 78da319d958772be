// Runs in a process of its own, under AddressSanitizer. Its arguments: the addon, and a count.
import { createRequire } from 'node:module';
import { nativeParser } from '../../../native/addon-parser';
import { GRAMMARS } from '../../../native/grammars';
import { SAMPLES } from '../../native/samples';
import { Dice } from './plan';
import { mutated, PUMPS } from './texts';

const [path, count] = process.argv.slice(2);
const addon = createRequire(import.meta.url)(path);
const dice = new Dice();
const samples = Object.values(SAMPLES);
let parses = 0;

for (const [name, grammar] of Object.entries(GRAMMARS)) {
  const parse = nativeParser(addon, grammar);
  if (!parse) continue;
  const own = SAMPLES[name];
  const makers = [
    () => mutated(dice, own),
    () => mutated(dice, mutated(dice, mutated(dice, own))),
    () => own.slice(0, dice.below(own.length)),
    () => mutated(dice, dice.pick(samples)),
    () => String.fromCharCode(...dice.some(200, () => dice.below(dice.pick([128, 65_536])))),
  ];
  const texts = [
    ...['', own.repeat(300)],
    ...PUMPS.map((pump) => own.slice(0, dice.below(own.length)) + pump.repeat(500)),
    ...Array.from({ length: Number(count) }, () => dice.pick(makers)()),
  ];
  for (const text of texts) parse(text);
  parses += texts.length;
}

for (const wrong of [undefined, null, 7, 'text', {}, new Int32Array(4)]) {
  for (const misuse of [() => addon.open(wrong), () => addon.parse(wrong, 'a')]) {
    try {
      misuse();
    } catch {
      continue;
    }
    throw new Error(`The addon took ${String(wrong)} for a language.`);
  }
}
console.log(`${parses} parses`);
