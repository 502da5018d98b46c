// What an archetype is written with. Whatever is exported here is public, and kept in every later release.

export type { Block } from '../geometry/emit/blocks.js';
export type { FieldPoint, Limb } from '../geometry/emit/field.js';
export type { Vec2 } from '../geometry/emit/lattice.js';
export { circle } from '../geometry/emit/sweep.js';
export type { Vertex } from '../geometry/emit/vertex.js';
export type { ExposedPoint } from '../geometry/emit/weather.js';
export { clamp, degrees, hypot, mix, power, radians, smoothstep, TAU } from '../geometry/scalar.js';
export type { Model, Quat, Vec3 } from '../model/model.js';
export { defineColors, shade, shades } from '../texture/color.js';
export { type Color, defineSurface, type Layer, type Painter, type Pattern, type Surface } from '../texture/surface.js';
export {
  type Archetype,
  type ArchetypeGate,
  defineArchetype,
  type GivenShape as Collider,
  type Plan,
} from './archetype.js';
export * as collider from './colliders.js';
export type { Kit, Tier } from './kit.js';
export { lettering } from './lettering.js';
export { type Bone, type Loop, type Move, type Posture, turns } from './motion.js';
export { noise } from './noise.js';
export { rectangle, ringAt, roundPath, scaleOutline } from './outlines.js';
export { anyOf } from './parameters.js';
export type { Placement } from './placement.js';
export type { Random, Stream } from './random.js';
export { rasterize } from './rasterize.js';
export { shares, times } from './series.js';
export type { Shape } from './shape.js';
export * as vec from './vec.js';
