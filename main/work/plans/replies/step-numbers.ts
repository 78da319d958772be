const CARDINALS = 'one two three four five six seven eight nine ten'.split(' ');
const ORDINALS = 'first second third fourth fifth sixth seventh eighth ninth tenth'.split(' ');

const CARDINAL = `(?:\\d{1,6}|${CARDINALS.join('|')})\\b`;
const ORDINAL = `(?:\\d{1,3}(?:st|nd|rd|th)|${ORDINALS.join('|')}|last|final)\\b`;
const THROUGH = ' ?[-–] ?| (?:to|through|thru) ';

/** `2`, `step #2`, `two`, `the second step`, `the last one`. */
export const STEP = `(?:(?:steps? ?)?#?${CARDINAL}|(?:the )?${ORDINAL}(?: steps?| one)?)`;
/** A step that is called one, so that the number cannot be a quantity. */
export const NAMED_STEP = `(?:(?:step ?#?|#)${CARDINAL}|(?:the )?${ORDINAL} step)`;
/** `2, 4 and 6-8`. */
export const STEPS = `${STEP}(?:(?:,? (?:and|&) | ?[,&+] ?|${THROUGH}| (?=\\d))${STEP})*`;

const TOKEN = new RegExp(`(${ORDINAL})(?: one)?|(${CARDINAL})|${THROUGH}`, 'g');

/** The numbers in text that matched `STEPS`. None if a range runs backwards. */
export function numbersIn(text: string, stepCount: number): number[] {
  const numbers: number[] = [];
  let rangeStart: number | undefined;
  for (const [, ordinal, cardinal] of text.toLowerCase().matchAll(TOKEN)) {
    const word = ordinal ?? cardinal;
    if (word === undefined) {
      rangeStart = numbers.at(-1);
      continue;
    }
    const number = valueOf(word, stepCount);
    if (rangeStart !== undefined && rangeStart > number) return [];
    for (let inner = (rangeStart ?? number) + 1; inner < Math.min(number, stepCount + 1); inner++) {
      numbers.push(inner);
    }
    numbers.push(number);
    rangeStart = undefined;
  }
  return numbers;
}

function valueOf(word: string, stepCount: number): number {
  if (word === 'last' || word === 'final') return stepCount;
  return CARDINALS.indexOf(word) + 1 || ORDINALS.indexOf(word) + 1 || parseInt(word, 10);
}
