// A skinned model with its clips baked into textures instead.

import { BakeError } from '../../src/io/errors.js';
import type { Scratch } from '../../src/kernels/scratch.js';
import { HLOD, LEVEL_NAMES } from '../../src/model/kinds.js';
import type { Image, Level, Model, VertexAnimation } from '../../src/model/model.js';
import { momentsOf, Poser } from '../../src/model/poser.js';
import { VAT_STEPS } from '../../src/model/vat.js';
import { MAX_PAGE } from '../../src/standard/rules.js';

const powerOfTwoFrom = (count: number): number => 1 << (32 - Math.clz32(count - 1));

function offsetRange(poser: Poser, model: Model): Pick<VertexAnimation, 'min' | 'max'> {
  const min: [number, number, number] = [0, 0, 0];
  const max: [number, number, number] = [0, 0, 0];
  for (const moment of momentsOf(model)) {
    const posed = poser.read('positions', moment);
    for (let at = 0; at < posed.length; at++) {
      min[at % 3] = Math.min(min[at % 3], posed[at] - poser.rest.positions[at]);
      max[at % 3] = Math.max(max[at % 3], posed[at] - poser.rest.positions[at]);
    }
  }
  return { min, max };
}

function record(model: Model, index: number, memory: Scratch, scratch: Scratch): VertexAnimation {
  const poser = new Poser(model, index, scratch);
  const rest = poser.rest.positions;
  const moments = momentsOf(model);
  const width = Math.min(MAX_PAGE, powerOfTwoFrom(rest.length / 3));
  const rowsPerFrame = Math.ceil(rest.length / 3 / width);
  const height = powerOfTwoFrom(rowsPerFrame * moments.length);
  if (height > MAX_PAGE)
    throw new BakeError('vat-size', `the clips need ${height} rows of texture, and a map has at most ${MAX_PAGE}`);
  const [high, low, normal] = ['High', 'Low', 'Normal'].map((role): Image => {
    const name = `TX_${model.id}_${LEVEL_NAMES[index]}_Vat${role}`;
    return { name, uri: `vat/${name}.png`, width, height, channels: 3, pixels: memory.u8(width * height * 3) };
  });
  const { min, max } = offsetRange(poser, model);
  moments.forEach((moment, frame) => {
    const [positions, normals] = [poser.read('positions', moment), poser.read('normals', moment)];
    for (let at = 0, to = frame * rowsPerFrame * width * 3; at < rest.length; at += 3, to += 3) {
      const squared = normals[at] * normals[at] + normals[at + 1] * normals[at + 1] + normals[at + 2] * normals[at + 2];
      const scale = squared > 0 ? 1 / Math.sqrt(squared) : 0;
      for (let k = 0; k < 3; k++) {
        const steps = Math.round((VAT_STEPS * (positions[at + k] - rest[at + k] - min[k])) / (max[k] - min[k] || 1));
        high.pixels[to + k] = steps >> 8;
        low.pixels[to + k] = steps & 255;
        normal.pixels[to + k] = Math.round(127.5 * (normals[at + k] * scale + 1));
      }
    }
  });
  return { high, low, normal, rowsPerFrame, min, max };
}

/** The bones and their clips stay, to carry the hitboxes. The new arrays lie in `memory`. */
export function withVertexAnimation(model: Model, memory: Scratch, scratch: Scratch): Model {
  if (!(model.skin && model.clips))
    throw new BakeError('bad-clip', 'a vertex animation texture needs bones in the plan, and a clip');
  const levels = model.levels.map((level, index): Level => {
    if (index === HLOD) return level;
    const vat = record(model, index, memory, scratch);
    const { width, height } = vat.high;
    let texel = 0;
    const primitives = level.node.primitives.map((skinned) => {
      const { joints: _joints, weights: _weights, ...streams } = skinned;
      const vatUvs = memory.f32(streams.uv1.length);
      for (let at = 0; at < vatUvs.length; at += 2, texel++) {
        vatUvs[at] = ((texel % width) + 0.5) / width;
        vatUvs[at + 1] = (Math.floor(texel / width) + 0.5) / height;
      }
      return { ...streams, vatUvs };
    });
    return { ...level, node: { ...level.node, primitives }, vat };
  });
  return { ...model, levels, skin: undefined };
}
