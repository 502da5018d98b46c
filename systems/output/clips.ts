// An archetype's loops, sampled into tracks for the nodes of a model.

import { quat } from 'gl-matrix';
import type { Plan } from '../../src/authoring/archetype.js';
import { type Loop, type Move, type Posture, turns } from '../../src/authoring/motion.js';
import { BakeError } from '../../src/io/errors.js';
import { floatsIn, heapScratch, type Scratch } from '../../src/kernels/scratch.js';
import { LEVEL_NAMES } from '../../src/model/kinds.js';
import {
  type Clip,
  type Marker,
  type Model,
  NO_ROTATION,
  ORIGIN,
  type Track,
  type Vec3,
} from '../../src/model/model.js';
import { namesUnder } from '../../src/model/walk.js';
import { markerName, safeName, WHOLE_PIVOT } from '../../src/standard/rules.js';

const USUAL_FRAMES = 30;
const MOST_FRAMES = 4096;
/** Players take the short way between two keys, so a longer step than this may be played backward. */
const LONGEST_STEP_DEGREES = 120;
const UP: Vec3 = [0, 1, 0];

/** Something that a loop moves, with a move for each key. */
interface Mover {
  readonly marker: string;
  /** Each level's copy of it. */
  readonly nodes: readonly string[];
  readonly axis: Vec3;
  readonly moves: readonly (Move | undefined)[];
}

function need(holds: unknown, clip: string, problem: string): asserts holds {
  if (!holds) throw new BakeError('bad-clip', `clip "${clip}" ${problem}`);
}

function posturesOf(name: string, loop: Loop): Posture[] {
  const { seconds, frames = USUAL_FRAMES } = loop;
  need(seconds > 0 && seconds < Infinity, name, 'needs a length in seconds above 0');
  const isCount = Number.isInteger(frames) && frames > 1 && frames <= MOST_FRAMES;
  need(isCount, name, `needs a whole number of frames from 2 to ${MOST_FRAMES}`);
  return Array.from({ length: frames + 1 }, (_, key) => loop.posture(key / frames));
}

function moversOf(clip: string, postures: readonly Posture[], plan: Plan, { id, levels }: Model): Mover[] {
  const drawn = levels.flatMap(({ node }) => namesUnder(node));
  const jointed = (['bones', 'pivots'] as const).flatMap((kind) =>
    [...new Set(postures.flatMap((posture) => Object.keys(posture[kind] ?? {})))].map((name) => {
      need(Object.hasOwn(plan[kind] ?? {}, name), clip, `moves "${name}", which is not in the plan's ${kind}`);
      const copies = kind === 'pivots' ? LEVEL_NAMES.map((level) => `VIS_${id}_${safeName(name)}_${level}`) : [];
      return {
        marker: markerName(kind === 'bones' ? 'bone' : 'pivot', name),
        nodes: copies.filter((copy) => drawn.includes(copy)),
        axis: plan[kind]?.[name].axis ?? UP,
        moves: postures.map((posture) => posture[kind]?.[name]),
      };
    }),
  );
  if (!postures.some(({ whole }) => whole)) return jointed;
  need(!plan.pivots?.whole, clip, 'moves the whole asset, so no pivot may be named "whole"');
  // A skinned level goes with its bones.
  const nodes = levels.filter(({ node }) => !node.primitives[0]?.joints).map(({ node }) => node.name);
  return [{ marker: WHOLE_PIVOT, nodes, axis: UP, moves: postures.map(({ whole }) => whole) }, ...jointed];
}

function rotationKeys(clip: string, { marker, axis, moves }: Mover): Float32Array {
  const keys = new Float32Array(moves.length * 4);
  moves.forEach((move, key) => {
    const turn = move?.turn ?? 0;
    const before = moves[Math.max(0, key - 1)]?.turn ?? 0;
    const step = typeof turn === 'number' && typeof before === 'number' ? Math.abs(turn - before) : 0;
    need(
      !(step > LONGEST_STEP_DEGREES),
      clip,
      `turns ${marker} by ${Math.round(step)} degrees in one frame, and ${LONGEST_STEP_DEGREES} is the most; give it more frames`,
    );
    const rotation = quat.normalize([0, 0, 0, 1], typeof turn === 'number' ? turns([axis, turn]) : turn);
    // A rotation has two quaternions, and some players blend neighbours as they are given.
    const isOpposed = key > 0 && quat.dot(rotation, keys.subarray(key * 4 - 4, key * 4)) < 0;
    keys.set(quat.scale(rotation, rotation, isOpposed ? -1 : 1), key * 4);
  });
  return keys;
}

function tracksOf(clip: string, times: Float32Array, mover: Mover, { markers }: Model, memory: Scratch): Track[] {
  const { marker, nodes, moves } = mover;
  const rest = markers.find(({ name }) => name === marker)?.translation ?? ORIGIN;
  const shifted = (move?: Move): number[] => rest.map((along, axis) => along + (move?.shift?.[axis] ?? 0));
  const keys: Pick<Track, 'path' | 'values'>[] = [];
  if (moves.some((move) => move?.shift))
    keys.push({ path: 'translation', values: floatsIn(memory, moves.flatMap(shifted)) });
  if (moves.some((move) => move?.turn !== undefined))
    keys.push({ path: 'rotation', values: floatsIn(memory, rotationKeys(clip, mover)) });
  return [marker, ...nodes].flatMap((node) =>
    keys.map((own): Track => ({ node, ...own, times, interpolation: 'LINEAR' })),
  );
}

/** The root stays still for the engine to place, so one more pivot carries what moves with the whole. */
function carried(model: Model): Model {
  const carry = <T extends { parent?: string }>(item: T): T => ({ ...item, parent: item.parent ?? WHOLE_PIVOT });
  const pivot: Marker = {
    name: WHOLE_PIVOT,
    role: 'pivot',
    translation: ORIGIN,
    rotation: NO_ROTATION,
    extras: { axis: UP },
  };
  return { ...model, markers: [pivot, ...model.markers.map(carry)], colliders: model.colliders.map(carry) };
}

export function withClips(
  model: Model,
  plan: Plan,
  loops: Readonly<Record<string, Loop>>,
  memory = heapScratch,
): Model {
  const clips = Object.entries(loops).map(([name, loop]): Clip => {
    const postures = posturesOf(name, loop);
    const times = floatsIn(
      memory,
      postures.map((_, key) => (loop.seconds * key) / (postures.length - 1)),
    );
    const tracks = moversOf(name, postures, plan, model).flatMap((mover) =>
      tracksOf(name, times, mover, model, memory),
    );
    need(tracks.length, name, 'moves nothing');
    return { name, times, tracks };
  });
  if (!clips.length) return model;
  const movesWhole = !plan.pivots?.whole && clips.some(({ tracks }) => tracks[0].node === WHOLE_PIVOT);
  return { ...(movesWhole ? carried(model) : model), clips };
}
