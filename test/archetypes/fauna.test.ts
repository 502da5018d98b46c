import { vec3 } from 'gl-matrix';
import { expect, test } from 'vitest';
import { crab } from '../../archetypes/fauna/crab/crab.js';
import { fish } from '../../archetypes/fauna/fish/fish.js';
import { resolveParameters } from '../../src/authoring/parameters.js';
import { createRandom } from '../../src/authoring/random.js';
import { moved } from '../../src/model/poser.js';
import { matrixOf } from '../../src/model/walk.js';
import { withClips } from '../../systems/output/clips.js';

/** A plan, and where a point that rides on a bone is at each key of a clip. Lengths are in the plan's units. */
function rigged(archetype, seed, set) {
  const plan = archetype.plan(resolveParameters(archetype.name, archetype.parameters, set), createRandom(seed));
  const scale = plan.shell?.scale ?? 1;
  const atRest = Object.entries(plan.bones).map(([name, { position, parent }]) => ({
    name: `BONE_${name}`,
    parent: parent && `BONE_${parent}`,
    translation: vec3.sub([], position, plan.bones[parent]?.position ?? [0, 0, 0]),
    rotation: [0, 0, 0, 1],
  }));
  const { clips } = withClips({ levels: [], markers: atRest }, plan, archetype.clips(plan));
  const pathOf = (clip, bone, point) =>
    Array.from(clip.times, (_, key) => {
      const markers = atRest.map((marker) => moved(marker, { clip, key }));
      const local = vec3.sub([], vec3.scale([], point, scale), plan.bones[bone].position);
      const matrix = matrixOf(
        { markers },
        markers.find(({ name }) => name === `BONE_${bone}`),
      );
      return vec3.scale([], vec3.transformMat4([], local, matrix), 1 / scale);
    });
  return { plan, clips, pathOf };
}

test.each(['reef', 'predator', 'deep-sea'])('a %s fish swims with a wave that runs aft and grows', (form) => {
  const { plan, clips, pathOf } = rigged(fish, 3, { form });
  const [swim, idle] = clips.map((clip) =>
    ['spine_3', 'spine_5', 'spine_7'].map((bone) => {
      const sideways = pathOf(clip, bone, plan.bones[bone].position).map(([x]) => x / plan.body.length);
      const reach = Math.max(...sideways);
      return { reach, crest: sideways.indexOf(reach) / (sideways.length - 1) };
    }),
  );
  for (const joint of [1, 2]) {
    expect(swim[joint].reach).toBeGreaterThan(swim[joint - 1].reach);
    const lag = (swim[joint].crest - swim[joint - 1].crest + 1) % 1;
    expect(lag).toBeGreaterThan(0);
    expect(lag).toBeLessThan(0.25);
  }
  expect(swim[2].reach).toBeGreaterThan(0.07);
  expect(idle[2].reach).toBeLessThan(swim[2].reach / 2);
});

test.each(['shore', 'rock', 'swimming', 'fiddler', 'spider'])(
  'a %s crab keeps its footing, and can shut its claws',
  (form) => {
    for (const [seed, legs] of [
      [1, 0.85],
      [2, 1.3],
    ]) {
      const {
        plan,
        clips: [walk, idle],
        pathOf,
      } = rigged(crab, seed, { form, legs });
      const strides = plan.legs.map(({ name, joints }) => pathOf(walk, `foot_${name}`, joints[3]));
      for (const key of walk.times.keys()) {
        expect(Math.min(...strides.map((path) => path[key][1]))).toBeGreaterThan(-1e-4);
        expect(strides.filter((path) => path[key][1] < 1e-4).length).toBeGreaterThanOrEqual(4);
      }
      for (const path of strides) expect(Math.max(...path.map(([, y]) => y))).toBeGreaterThan(0.1);
      // A foot that is down keeps pace with the ground.
      const speed = ((strides[0][1][0] - strides[0][2][0]) * plan.shell.scale) / walk.times[1];
      expect(speed).toBeCloseTo(plan.facts['walk speed toward +X, m/s'], 2);
      for (const { name, joints } of plan.legs)
        expect(
          Math.max(...pathOf(idle, `foot_${name}`, joints[3]).map((tip) => vec3.distance(tip, joints[3]))),
        ).toBeLessThan(1e-4);
      for (const { side, hand, finger } of plan.claws) {
        const fixed = pathOf(idle, `hand_${side}`, hand.at(-1));
        const gaps = pathOf(idle, `finger_${side}`, finger.at(-1)).map((tip, key) => vec3.distance(tip, fixed[key]));
        expect(Math.min(...gaps)).toBeLessThan(1e-4);
        expect(Math.max(...gaps)).toBeGreaterThan(0.1);
      }
      const sizes = plan.claws.map(({ size }) => size);
      expect(Math.max(...sizes) / Math.min(...sizes)).toBeGreaterThan(1.1);
    }
  },
);
