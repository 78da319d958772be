import { expect, test } from 'vitest';
import { hrefOf, routeOf } from '../../renderer/shell/route';

test('a route survives the address, whatever its values hold', () => {
  const params = { repo: 'C:\\a b', id: 'x/?&=#token=%.ts:Größe.#secret+1' };
  const { hash } = new URL(hrefOf('symbol', { ...params, line: undefined }), 'http://127.0.0.1/');
  expect(routeOf(hash)).toEqual({ view: 'symbol', params });
});

test('a fragment that is no route names no view', () => {
  expect(['', '#', '#%'].map((hash) => routeOf(hash).view)).toEqual(['', '', '']);
});
