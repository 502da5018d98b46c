// Skins, clips and vertex animation textures. None of these gates is put to an asset that stands still.

import { HLOD } from '../../model/kinds.js';
import type { Clip, Model, Primitive, Skin, Track, VertexAnimation } from '../../model/model.js';
import { framesBefore, texelOf } from '../../model/vat.js';
import { type Draw, nodesUnder } from '../../model/walk.js';
import { MAX_BONES, MAX_VAT_TEXELS } from '../rules.js';
import {
  countNonFinite,
  countOf,
  countTriangles,
  everyLevel,
  everyLod,
  type Gate,
  highest,
  isGenerated,
} from './gate.js';
import type { Inspection } from './inspection.js';
import { farthestApart } from './measure/deformation.js';

/** Metres that two poses may differ by and still be the same. */
const SAME_POSE = 1e-4;
const WEIGHT_SLACK = 1e-6;

const hasSkin = ({ model }: Inspection): boolean => model.skin !== undefined;
const hasClips = ({ model }: Inspection): boolean => model.clips !== undefined;
const hasVat = ({ model }: Inspection): boolean => model.levels.some(({ vat }) => vat);
const bends = (level: Inspection): boolean => hasClips(level) && (hasSkin(level) || hasVat(level));

const holds = (keys: Float32Array, length: number): boolean => keys.length === length && countNonFinite(keys) === 0;

function isSoundTrack({ path, times, values, interpolation }: Track): boolean {
  const isUnit = (key: number): boolean =>
    Math.abs(values.subarray(key * 4, key * 4 + 4).reduce((sum, part) => sum + part * part, 0) - 1) < 1e-2;
  const keys = times.length * (interpolation === 'CUBICSPLINE' ? 3 : 1);
  const width = path === 'weights' ? Math.round(values.length / keys) : path === 'rotation' ? 4 : 3;
  const isTurn = path === 'rotation' && interpolation !== 'CUBICSPLINE';
  return (
    holds(values, keys * width) && countNonFinite(times) === 0 && (!isTurn || times.every((_, key) => isUnit(key)))
  );
}

function corruptClipsAndSkin({ clips = [], skin, markers, levels, imported }: Model): { name: string }[] {
  const joints = new Set(markers.map(({ name }) => name));
  const drawn = levels.flatMap(({ node }) => nodesUnder(node));
  const nodes = new Set([...joints, ...drawn.map(({ name }) => name)]);
  // An author's clip may be a single pose.
  const rises = ({ times }: Clip): boolean =>
    imported ||
    (times.length > 1 && times.every((time, key) => (key ? time > times[key - 1] && time < Infinity : time === 0)));
  const isSound = (clip: Clip): boolean =>
    rises(clip) && clip.tracks.every((track) => nodes.has(track.node) && isSoundTrack(track));
  const isBound = [skin, ...drawn.map((node) => node.skin)].every(
    (own) => !own || (holds(own.inverseBinds, own.joints.length * 16) && own.joints.every((name) => joints.has(name))),
  );
  return [...clips.filter((clip) => !isSound(clip)), ...(isBound ? [] : [{ name: 'the skin' }])];
}

function fitsSkin({ joints, weights, positions }: Primitive, skin: Skin | undefined): boolean {
  if (!(skin && joints && weights)) return !(skin || joints || weights);
  const length = (positions.length / 3) * 4;
  return holds(weights, length) && joints.length === length && joints.every((joint) => joint < skin.joints.length);
}

function fitsVat({ vatUvs, positions }: Primitive, vat: VertexAnimation | undefined, model: Model): boolean {
  if (!(vat && vatUvs)) return false;
  const { width, height } = vat.high;
  const maps = [vat.high, vat.low, vat.normal];
  for (let at = 0; at < vatUvs.length; at++)
    if (!(vatUvs[at] >= 0 && vatUvs[at] < 1 && texelOf(vat, vatUvs, at >> 1) < vat.rowsPerFrame * width)) return false;
  return (
    maps.every((map) => map.width === width && map.height === height && map.channels === 3) &&
    vat.rowsPerFrame * framesBefore(model) <= height &&
    vatUvs.length === (positions.length / 3) * 2
  );
}

function corruptDraws(level: Inspection): { name: string }[] {
  const { model, index, draws } = level;
  const { vat } = model.levels[index];
  const fits = ({ primitive, node }: Draw): boolean =>
    model.imported
      ? !node.skin || fitsSkin(primitive, node.skin)
      : index === HLOD
        ? !(primitive.joints || primitive.vatUvs)
        : fitsSkin(primitive, model.skin) && (!hasVat(level) || fitsVat(primitive, vat, model));
  return draws.filter((draw) => !fits(draw)).map(({ node }) => node);
}

export const CORRUPT_MOTION: Gate = {
  code: 'corrupt-motion',
  kept: 'gate',
  measures: 'the number of clips, skins and primitives with keys, joints or texels that are missing or out of range',
  comparison: 'at-most',
  limits: everyLevel(0),
  when: (level) =>
    hasClips(level) || hasSkin(level) || hasVat(level) || level.draws.some(({ primitive }) => primitive.joints),
  read: (level) => countOf([...(level.index === 0 ? corruptClipsAndSkin(level.model) : []), ...corruptDraws(level)]),
};

function hasBadWeights({ mesh, draws }: Inspection, triangle: number): boolean {
  const draw = mesh.drawOfTriangle[triangle];
  const { indices, weights } = draws[draw].primitive as Required<Primitive>;
  const first = (triangle - mesh.firstTriangles[draw]) * 3;
  for (let corner = first; corner < first + 3; corner++) {
    let sum = 0;
    for (let at = indices[corner] * 4; at < indices[corner] * 4 + 4; at++) sum += weights[at] < 0 ? 2 : weights[at];
    if (Math.abs(sum - 1) > WEIGHT_SLACK) return true;
  }
  return false;
}

export const MOTION_GATES: readonly Gate[] = [
  {
    code: 'bone-count',
    kept: 'listed',
    subject: 'skin',
    measures: 'the number of bones',
    comparison: 'at-most',
    limits: [MAX_BONES],
    when: (level) => hasSkin(level) || (level.isAuthored && level.draws.some(({ node }) => node.skin)),
    read: ({ model, draws }) =>
      highest(draws.map(({ node }) => ({ figure: (node.skin ?? model.skin)?.joints.length ?? 0 }))),
  },
  {
    code: 'skin-weights',
    measures: 'the number of triangles at a vertex whose weights are negative or do not sum to 1',
    comparison: 'at-most',
    limits: everyLod(0),
    when: hasSkin,
    read: (level) => countTriangles(level, hasBadWeights.bind(undefined, level)),
  },
  {
    code: 'bind-pose',
    measures: 'the distance in metres that the skin moves a vertex while its bones are at rest',
    comparison: 'at-most',
    limits: everyLod(SAME_POSE),
    when: hasSkin,
    read: ({ poser, mesh }) => farthestApart(mesh.indices, mesh.positions, poser.read('positions')),
  },
  {
    code: 'loop-ends',
    measures: "the distance in metres between a vertex in a clip's first frame and in its last",
    comparison: 'at-most',
    limits: everyLevel(SAME_POSE),
    when: (level) => hasClips(level) && isGenerated(level),
    read: ({ model: { clips = [] }, poser, mesh, scratch }) =>
      highest(
        clips.map((clip) => {
          const first = scratch.f64(mesh.positions.length);
          first.set(poser.read('positions', { clip, key: 0 }));
          const last = poser.read('positions', { clip, key: clip.times.length - 1 });
          return { ...farthestApart(mesh.indices, first, last), culprit: clip.name };
        }),
      ),
  },
  {
    code: 'frame-flips',
    measures: 'the number of triangles that turn over in some frame',
    comparison: 'at-most',
    limits: everyLod(0),
    when: bends,
    read: ({ deformation }) => deformation.flips,
  },
  {
    code: 'frame-collapse',
    measures: 'the least share of its area that a triangle keeps in any frame',
    comparison: 'at-least',
    limits: everyLod(0.2),
    when: bends,
    read: ({ deformation }) => deformation.keptArea,
  },
  {
    code: 'vat-size',
    measures: 'the number of vertices, times the frames of all clips,',
    comparison: 'at-most',
    limits: everyLod(MAX_VAT_TEXELS),
    when: hasVat,
    read: ({ mesh, model }) => ({ figure: (mesh.positions.length / 3) * framesBefore(model) }),
  },
];
