import { expect, test } from 'vitest';
import { volume } from '../support/meshes.js';
import { glbOf } from './gltf-files.js';
import { closeTo, load, sidesOf } from './support.js';

const body = (value, more = {}) => ({ extensions: { OMI_physics_body: value }, ...more });
const withShapes = (shapes, nodes = [body({ collider: { shape: 0 } }, { name: 'crate', mesh: 0 })]) =>
  load(
    'physics.glb',
    glbOf({
      nodes,
      extensionsUsed: ['OMI_physics_shape', 'OMI_physics_body'],
      extensions: { OMI_physics_shape: { shapes } },
    }),
  );

test.each([
  [{ type: 'box' }, { type: 'box', size: [1, 1, 1] }],
  [
    { type: 'sphere', sphere: {} },
    { type: 'sphere', radius: 0.5 },
  ],
  [{ type: 'capsule' }, { type: 'capsule', radius: 0.5, height: 1 }],
  [
    { type: 'capsule', capsule: { height: 3 } },
    { type: 'capsule', radius: 0.5, height: 3 },
  ],
  [
    { type: 'capsule', capsule: { radius: 0.25, height: 3 } },
    { type: 'capsule', radius: 0.25, height: 2.5 },
  ],
  [
    { type: 'box', size: [1, 2, 3] },
    { type: 'box', size: [1, 2, 3] },
  ],
])('%j on a node that is drawn', async (given, shape) => {
  const { colliders, sourceTriangles, warnings } = await withShapes([given]);
  expect([colliders.map((collider) => collider.shape), sourceTriangles, warnings]).toEqual([[shape], 12, []]);
});

test.each([
  [{ type: 'cylinder' }, [1, 2, 1], 1.5],
  [{ type: 'cylinder', cylinder: { radiusTop: 0, radiusBottom: 1, height: 3 } }, [2, 3, 2], 3],
  [{ type: 'capsule', capsule: { radiusTop: 0.25 } }, [1, 1.75, 1], undefined],
  [{ type: 'convex', convex: { mesh: 0 } }, [1, 1, 1], 1],
])('%j is a hull', async (given, sides, size) => {
  const [{ shape }] = (await withShapes([given])).colliders;
  expect([shape.type, sidesOf(shape)]).toEqual(['convex', closeTo(sides)]);
  if (size) expect(volume(shape)).toBeCloseTo(size, 5);
});

test('a triangle mesh is one to fit shapes to, and is not drawn', async () => {
  const nodes = [{ mesh: 0, children: [1] }, body({ collider: { shape: 0 } }, { scale: [4, 1, 1] })];
  const { mesh, colliderMeshes } = await withShapes([{ type: 'trimesh', trimesh: { mesh: 0 } }], nodes);
  expect([mesh, colliderMeshes[0].mesh].map(sidesOf)).toEqual([
    [1, 1, 1],
    [4, 1, 1],
  ]);
});

test('a compound has the shapes of its members, and a node may be both solid and a trigger', async () => {
  const nodes = [
    body({ motion: { type: 'dynamic' }, collider: {} }, { mesh: 0, translation: [0, 1, 0], children: [1, 2, 4] }),
    body({ collider: { shape: 0 }, trigger: { shape: 1 } }, { translation: [2, 0, 0] }),
    body({ trigger: { nodes: [3] } }, { children: [3] }),
    body({ trigger: { shape: 0 } }, { translation: [0, 0, 3] }),
    body({ type: 'trigger' }, { children: [5] }),
    { extensions: { OMI_physics_shape: { shape: 1 } } },
  ];
  const { colliders, leftOut } = await withShapes([{ type: 'box' }, { type: 'sphere' }], nodes);
  expect(colliders.map(({ shape, trigger, translation }) => [shape.type, trigger, ...translation])).toEqual([
    ['box', false, 2, 1, 0],
    ['sphere', true, 2, 1, 0],
    ['box', true, 0, 1, 3],
    ['sphere', true, 0, 1, 0],
  ]);
  expect(leftOut).toEqual(['the motion of physics bodies']);
});

test.each([[[]], [[{ type: 'torus' }]], [[{ type: 'box', box: { size: 1 } }]]])('%j is warned of', async (shapes) => {
  const { colliders, warnings } = await withShapes(shapes);
  expect([colliders, warnings]).toEqual([[], [expect.stringContaining('shape of crate is malformed')]]);
});
