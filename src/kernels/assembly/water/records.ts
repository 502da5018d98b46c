// What src/proof/water lays out for a picture of things under water.
import { View } from '../draw/records';

/** The mean height of everything within a radius, over the ground. */
@unmanaged
export class Canopy {
  view!: View;
  heights: usize = 0;
  radius: f32 = 0;
  /** The height from which its depths are measured. */
  top: f32 = 0;
}

/** Bytes: a position, and its reach in metres; a colour, and 1 where the water glows round it; then its list of Views, or 0. */
export const LAMP = 48;

@unmanaged
export class Water {
  right!: v128;
  up!: v128;
  back!: v128;
  toSun!: v128;
  /** Radiances: of a white face turned to the sun; and of the water above, the water around, and the ground. */
  sun!: v128;
  above!: v128;
  around!: v128;
  below!: v128;
  /** For each metre. */
  absorption!: v128;
  /** Metres at which haze has taken two thirds. */
  visibility: f32 = 0;
  caustics: f32 = 0;
  causticMetres: f32 = 0;
  shafts: f32 = 0;
  /** The height of a plain of sand, where it has one. */
  hasSand: i32 = 0;
  sandHeight: f32 = 0;
  view!: View;
  /** Pointers to Views from the sun, the finest first, and to Canopies. Each list ends in 0. */
  shadows: usize = 0;
  canopies: usize = 0;
  lamps: usize = 0;
  lampCount: i32 = 0;
  /** A v128 a pixel. */
  radiances: usize = 0;
  /** Room for the field of `medium.ts`: an f32 for each cell of a square that is one more than WAVE_SIDE. */
  noise: usize = 0;
  /** From `contact.ts`, or 0. */
  contacts: usize = 0;
}
