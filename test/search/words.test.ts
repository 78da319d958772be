import fc from 'fast-check';
import { expect, test } from 'vitest';
import { connect } from '../../main/platform/database/connection';
import { NameList } from '../../main/search/near-names';
import { allOf, anyOf, phrase, readQuery } from '../../main/search/query';
import { stemOf } from '../../main/search/analyser/stems';
import { fuse } from '../../main/search/ranking';
import { indexable, TOKENIZER, wordsOf } from '../../main/search/words';

test.each([
  ['parseHTTPHeader', 'parse http header'],
  ['XMLToJson', 'xml to json'],
  ['userIDs', 'user ids'],
  ['__MAX_RETRIES__', 'max retries'],
  ['utf8Decode', 'utf8 decode'],
  ['lib/hot-path.ts', 'lib hot path ts'],
  ['caféÉclair', 'cafe eclair'],
  ['получитьДанные', 'получить данные'],
  ['更新cache。', '更 新 cache'],
])('splits %s into its words', (text, words) => {
  expect(wordsOf(text).join(' ')).toBe(words);
});

test('drops filler from a question, but not from a quotation', () => {
  expect(readQuery('where do we retry the payment?').terms).toEqual(['retry', 'payment']);
  expect(readQuery('"is a"')).toMatchObject({
    literal: 'is a',
    terms: ['is', 'a'],
    needsAll: true,
  });
  expect(readQuery('更新缓存').terms).toEqual(['更 新', '新 缓', '缓 存']);
});

test('any text is a valid query, and finds itself', () => {
  const database = connect(':memory:');
  database.exec(`CREATE VIRTUAL TABLE notes USING fts5(body, tokenize = '${TOKENIZER}')`);
  const pieces = fc.constantFrom('"', '*', ' OR ', 'NEAR(', 'body:', '-', '^', '\0', 'aB', '缓存');
  const texts = fc.array(fc.oneof(pieces, fc.string({ unit: 'grapheme' })), { maxLength: 6 });
  const findsItself = fc.property(texts, (parts) => {
    const text = parts.join('');
    const { words, terms } = readQuery(text);
    fc.pre(words.length > 0);
    const row = database.prepare('INSERT INTO notes VALUES (?)').run(indexable(text));
    const found = database.prepare('SELECT rowid FROM notes WHERE notes MATCH ?').pluck();
    for (const expression of [phrase(words), anyOf(terms), allOf(terms)]) {
      expect(found.all(expression)).toContain(row.lastInsertRowid);
    }
  });
  fc.assert(findsItself, { seed: 7, numRuns: 300 });
  database.close();
});

test('orders near names: spelling, typo, start, inside', () => {
  const names = new NameList(['resendMail', 'sendMailNow', 'sendMial', 'send_mail', 'other']);
  expect(names.near('sendMail').map(({ name }) => name)).toEqual([
    'send_mail',
    'sendMial',
    'sendMailNow',
    'resendMail',
  ]);
});

test('fusion favours what several rankings agree on', () => {
  const scores = fuse([
    { keys: ['a', 'b'], weight: 1 },
    { keys: ['c', 'b'], weight: 1 },
  ]);
  expect(scores.get('b')).toBeGreaterThan(Math.max(scores.get('a'), scores.get('c')));
});

test.each([
  'deploy deploys deployed deploying',
  'retry retries retried retrying',
  'class classes',
  'run runs running',
  'setting settings',
  'status statuses',
  'миграция миграции миграциями',
  'البيانات بيانات والبيانات للبيانات',
])('"%s" have one stem', (forms) => {
  expect(new Set(forms.split(' ').map(stemOf)).size).toBe(1);
});
