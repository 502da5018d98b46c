import { describe, expect, test } from 'vitest';
import { nodesUnder } from '../../src/model/walk.js';
import { atCorners, closeTo, load, pngOf, save } from './support.js';

save('tile.png', pngOf(1, 2, 3));
save('roof.mtl', 'newmtl plain\nKd 1 0 0\nnewmtl tiled\nmap_Kd tile.png\n');
const CORNERS = 'v 0 0 0\nv 0 0 1\nv 1 0.25 1\nv 1 0.25 0\nv 2 0 1\nv 2 0 0\n';
const [LEFT, RIGHT] = ['f 1 2 3 4\n', 'f 4 3 5 6\n'];
const roof = (body, material = 'plain') => load('roof.obj', `mtllib roof.mtl\n${CORNERS}usemtl ${material}\n${body}`);
const titlesOf = (tree) =>
  nodesUnder(tree).flatMap(({ name, title = name, primitives }) => (primitives.length ? title : []));

describe('the normal on the ridge of a roof', () => {
  const [SLOPE, UP] = [[-1, 4, 0].map((value) => value / Math.sqrt(17)), [0, 1, 0]];

  test.each([
    ['is flat with no groups', LEFT + RIGHT, 'plain', SLOPE],
    ['is smooth in one group', `s 1\n${LEFT}s 1\n${RIGHT}`, 'plain', UP],
    ['is hard between two', `s 1\n${LEFT}s 2\n${RIGHT}`, 'plain', SLOPE],
    ['is smooth across objects', `s 1\no a\n${LEFT}o b\n${RIGHT}`, 'plain', UP],
    ['is smooth on a scan', LEFT + RIGHT, 'tiled', UP],
    ['is flat on one that says so', `s off\n${LEFT}${RIGHT}`, 'tiled', SLOPE],
    ["is the file's own", `vn 0 4 3\nf 1//1 2//1 3//-1 4//1\n${RIGHT}`, 'plain', [0, 0.8, 0.6]],
    ['is made where that is no number', `vn -nan(ind) 1.#QNAN nan\nf 1//1 2//1 3//1 4//1\n${RIGHT}`, 'plain', SLOPE],
  ])('%s', async (_, body, material, normal) => {
    const [primitive] = (await roof(body, material)).primitives;
    expect(atCorners(primitive, primitive.normals, 3)[2]).toEqual(closeTo(normal));
  });
});

test.each([
  ['objects', `o west wing\ng a\n${LEFT}o east\ng a\n${RIGHT}`, ['west wing', 'east']],
  ['namesakes', `o a\n${LEFT}o a\n${RIGHT}`, ['a', 'a']],
  ['groups, where there is no object', `g default\ng a\n${LEFT}g b\n${RIGHT}g a\nf 1 4 6\n`, ['a', 'b']],
])('%s are nodes', async (_, body, titles) => {
  expect(titlesOf((await roof(body)).trees[0])).toEqual(titles);
});

test('bare geometry is one nameless node', async () => {
  expect(titlesOf((await load('bare.obj', `${CORNERS}o a\n${LEFT}o b\n${RIGHT}`)).trees[0])).toEqual(['']);
});

test.each(['o UCX_a_00', 'g UBX_a', 'o USP_a', 'g wall UCP_a', 'o a-colonly', 'g a-convcolonly'])(
  '%s is a collider, and is not drawn',
  async (statement) => {
    const solid = 'f 1 2 3\nf 1 3 6\nf 1 6 2\nf 2 6 3\n';
    const { sourceTriangles, colliders, colliderMeshes } = await load(
      'col.obj',
      `${CORNERS}${LEFT}${statement}\n${solid}`,
    );
    expect([sourceTriangles, colliders.length + colliderMeshes.length]).toEqual([2, 1]);
  },
);

test('_LOD1 is that level, and is not drawn over the first', async () => {
  const body = `o roof_LOD0\n${LEFT}${RIGHT}o roof_LOD1\nf 1 2 5 6\n`;
  expect((await roof(body)).trees.slice(0, 2).map(titlesOf)).toEqual([['roof_LOD0'], ['roof_LOD1']]);
  expect((await load('bare.obj', CORNERS + body)).sourceTriangles).toBe(4);
});
