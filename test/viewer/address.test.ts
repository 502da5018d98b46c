import { expect, test } from 'vitest';
import { linkTo, parseState } from '../../src/viewer/page/address.js';
import { shellWord } from '../../src/viewer/page/dom.js';

test('a link holds only what differs from the defaults, and gives the same state back', () => {
  expect(linkTo(parseState(''))).toBe('/');
  const state = { ...parseState(''), search: 'form=reef & 100% #1, é', asset: 'fish_2', camera: '10,-5,1.5,0,0,0' };
  const link = new URL(linkTo(state), 'file:///');
  expect([...link.searchParams.keys()]).toEqual(['search', 'asset', 'camera']);
  expect(parseState(link.search)).toEqual(state);
});

test('an address that was edited wrongly falls back to the defaults', () => {
  expect(parseState('?mode=constructor&level=LOD9&colour=red&light=underwater')).toEqual(
    parseState('?light=underwater'),
  );
});

test.each([
  ['out/starred.yaml', 'out/starred.yaml'],
  ["Kim's $out/a.yaml", "'Kim'\\''s $out/a.yaml'"],
  ['-out/a.yaml', './-out/a.yaml'],
])('%s is one word of a command', (path, word) => {
  expect(shellWord(path)).toBe(word);
});
