// What an archetype is written with. Whatever is exported here is public, and kept in every later release.

export type { Block } from '../geometry/emit/blocks.js';
export type { FieldPoint, Limb } from '../geometry/emit/field.js';
export type { Vec2 } from '../geometry/emit/lattice.js';
export { circle } from '../geometry/emit/sweep.js';
export type { Vertex } from '../geometry/emit/vertex.js';
export type { ExposedPoint } from '../geometry/emit/weather.js';
export { clamp, mix, power, radians, smoothstep, TAU } from '../geometry/scalar.js';
export type { Model, Quat, Vec3 } from '../standard/model.js';
export { defineColors, shade } from '../texture/color.js';
export { type Color, defineSurface, type Layer, type Painter, type Pattern, type Surface } from '../texture/surface.js';
export { type Archetype, type ArchetypeGate, defineArchetype, type Plan } from './archetype.js';
export type { Kit } from './kit.js';
export { lettering } from './lettering.js';
export { type Bone, type Loop, type Move, type Posture, turns } from './motion.js';
export { noise } from './noise.js';
export { rectangle, roundPath } from './outlines.js';
export type { Placement } from './placement.js';
export type { Random, Stream } from './random.js';
export type { Shape } from './shape.js';
