import { expect, test } from 'vitest';
import { glass, paintedSteel } from '../../archetypes/surfaces/library.js';
import { decodePng } from '../../src/formats/png.js';
import { drawsOf } from '../../src/model/walk.js';
import { inStudio } from '../../src/proof/render.js';
import { drawsOfStudy, renderStudies } from '../../src/proof/studies.js';
import { archetypeOf, bakeHere } from '../support/bake.js';

function lampStand(_, kit) {
  kit.part('base', kit.box(0.6, 0.1, 0.6));
  kit.part('post', kit.box(0.1, 0.4, 0.1).move(0, 0.2, 0));
  kit.part('shade', kit.box(0.3, 0.2, 0.3).move(0, 0.45, 0).surface('glass'));
}
const bob = { seconds: 1, frames: 4, posture: (phase) => ({ whole: { shift: [0, phase * (1 - phase), 0] } }) };
const bakeWith = (proofs, clips?) =>
  bakeHere({
    archetype: archetypeOf(lampStand, { proofs, clips, surfaces: () => ({ casing: paintedSteel(), glass }) }),
    proof: true,
  });

test("an archetype's motion and its own pictures are saved and hashed, and show only what they ask for", async () => {
  const { model, manifest, files } = await bakeWith({ post: { style: 'topology', parts: ['post'] } }, () => ({
    bob,
  }));
  expect(decodePng(files.get('proof/motion.png'))).toMatchObject({ width: 1536, height: 256 });
  expect(decodePng(files.get('proof/post.png'))).toMatchObject({ width: 960, height: 960 });
  expect(manifest.files.map(({ path }) => path)).toContain('proof/post.png');

  const runs = drawsOf(model.levels[0]).map(({ primitive }) => primitive.parts);
  const heights = (study) => {
    const ys = drawsOfStudy(model, runs, study).flatMap(({ primitive: { indices, positions } }) =>
      [...indices].map((at) => positions[at * 3 + 1]),
    );
    return [Math.min(...ys), Math.max(...ys)].map((y) => Math.round(y * 100) + 0);
  };
  expect([{}, { parts: ['post'] }, { hideGlass: true }].map(heights)).toEqual([
    [-5, 55],
    [0, 40],
    [-5, 40],
  ]);

  const render = (name, study) => () =>
    inStudio(model, (scene) => renderStudies(scene, runs, { [name]: { style: 'finished', ...study } }));
  expect(render('a', { parts: ['pole'] })).toThrow('"pole", which is no part');
  expect(render('a', { parts: ['shade'], hideGlass: true })).toThrow('shows nothing');
  expect(render('../a', {})).toThrow('cannot be "../a"');
});

test('none may replace a usual picture', async () => {
  await expect(bakeWith({ clay: { style: 'topology' } })).rejects.toThrow('clay.png is one of the usual');
});
