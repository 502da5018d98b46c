// The skin and the clips of a finished model, and what the manifest says of them.

import { mat4 } from 'gl-matrix';
import type { Plan } from '../../src/authoring/archetype.js';
import type { Manifest } from '../../src/formats/manifest.js';
import { floatsIn } from '../../src/kernels/scratch.js';
import { LEVEL_NAMES } from '../../src/model/kinds.js';
import type { Model, Skin } from '../../src/model/model.js';
import { framesBefore, VAT_LAYOUT } from '../../src/model/vat.js';
import { nodesUnder } from '../../src/model/walk.js';
import { markerName } from '../../src/standard/rules.js';
import { type Bake, designOf } from '../state/bake.js';
import { withClips } from './clips.js';
import { withVertexAnimation } from './vat.js';

function skinOf({ store }: Bake, bones: NonNullable<Plan['bones']>): Skin {
  const fromAsset = Object.values(bones).flatMap(({ position: [x, y, z] }) => [
    ...mat4.fromTranslation([], [-x, -y, -z]),
  ]);
  return {
    joints: Object.keys(bones).map((name) => markerName('bone', name)),
    inverseBinds: floatsIn(store.memory, fromAsset),
  };
}

/** With its skin, if it has one, and its clips. */
export function withBones(bake: Bake, still: Model): Model {
  const { plan } = designOf(bake);
  const skinned = plan.bones ? { ...still, skin: skinOf(bake, plan.bones) } : still;
  return withClips(skinned, plan, bake.archetype?.clips?.(plan) ?? {}, bake.store.memory);
}

export function withMotion(bake: Bake, still: Model): Model {
  const model = withBones(bake, still);
  return designOf(bake).plan.animation === 'vat' ? withVertexAnimation(model, bake.store.memory, bake.scratch) : model;
}

export function describeMotion(model: Model): Pick<Manifest, 'animation' | 'bones' | 'clips' | 'vats' | 'vatLayout'> {
  const { skin, clips = [], levels, markers } = model;
  const nodes = nodesUnder(levels[0].node);
  const moving = new Set([...markers, ...(model.imported ? nodes : [])].map(({ name }) => name));
  const vats = levels.flatMap(({ vat, node }, index) =>
    vat
      ? {
          level: LEVEL_NAMES[index],
          high: vat.high.uri as string,
          low: vat.low.uri as string,
          normal: vat.normal.uri as string,
          width: vat.high.width,
          height: vat.high.height,
          vertices: node.primitives.reduce((sum, { positions }) => sum + positions.length / 3, 0),
          rowsPerFrame: vat.rowsPerFrame,
          offsetMin: [...vat.min],
          offsetMax: [...vat.max],
        }
      : [],
  );
  return {
    animation: vats.length
      ? 'vat'
      : skin || nodes.some((node) => node.skin)
        ? 'skin'
        : nodes.some(({ primitives }) => primitives[0]?.targets)
          ? 'morph'
          : clips.length
            ? 'rigid'
            : '',
    bones: [...(skin?.joints ?? markers.filter(({ role }) => role === 'bone').map(({ name }) => name))],
    clips: clips.map((clip) => ({
      name: clip.name,
      seconds: clip.times[clip.times.length - 1],
      frames: clip.times.length - 1,
      firstFrame: framesBefore(model, clip),
      moves: [...new Set(clip.tracks.map(({ node }) => node))].filter((node) => moving.has(node)),
    })),
    vats,
    vatLayout: vats.length ? VAT_LAYOUT : [],
  };
}
