import { expect, test } from 'vitest';
import { joinMeshes } from '../../../src/geometry/emit/combine.js';
import { triangleCountOf } from '../../../src/geometry/mesh.js';
import { cardPieces } from '../../../src/geometry/reduce/piece-cards.js';
import { findPieces } from '../../../src/geometry/topology.js';
import { heapScratch } from '../../../src/kernels/scratch.js';
import { box, openEdges } from '../../support/meshes.js';

const row = (count) => Array.from({ length: count }, (_, at) => box([0.1, 0.1, 0.1], [at, 0, 0]));
const cardsOf = (pieces, budget) => cardPieces(joinMeshes(pieces, heapScratch), budget, heapScratch);
const countsOf = (mesh) => [triangleCountOf(mesh), findPieces(mesh, heapScratch).pieceCount];

test('every piece has a face before any has two, and four close it', () => {
  expect(countsOf(cardsOf(row(20), 25))).toEqual([25, 20]);
  const closed = cardsOf(row(20), 100);
  expect([...countsOf(closed), openEdges(closed)]).toEqual([80, 20, 0]);
});

test('pieces that must go are taken evenly', () => {
  const { positions } = cardsOf(row(9), 3);
  const places = new Set(positions.filter((_, at) => at % 3 === 0).map((x) => Math.abs(Math.round(x))));
  expect([...places].sort()).toEqual([0, expect.toSatisfy((middle) => Math.abs(middle - 4) <= 1), 8]);
});

test('a large piece stays a solid', () => {
  expect(countsOf(cardsOf([box([2, 2, 2], [0, 5, 0]), ...row(20)], 32))).toEqual([32, 21]);
});
