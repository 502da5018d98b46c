// What src/proof lays out for a picture in the studio.
import { View } from '../draw/records';

@unmanaged
export class Light {
  toLight!: v128;
  /** The radiance of a white matte face that is turned to it. */
  color!: v128;
  /** Half its angular radius. */
  spread: f32 = 0;
  /** A View along it. Without one, baked occlusion dims it. */
  shadow: usize = 0;
}

/** Panels that only reflections see, one in each lane. A width is 1 - cosine of the angle at which one has faded to a quarter. */
@unmanaged
export class Softboxes {
  xs!: v128;
  ys!: v128;
  zs!: v128;
  radiances!: v128;
  widths!: v128;
}

/** Plain colours, from 0 to 1, over one simple light. */
@unmanaged
export class Diagram {
  toLight!: v128;
  /** Of the triangles' sides, with its opacity. */
  ink!: v128;
  /** Weighs the masks, to give a grey that replaces the colour. */
  masks!: v128;
  /** Weighs both sets of coordinates, to give those of a checker that replaces the colour. */
  coordinates!: v128;
  squares: f32 = 0;
  /** How much of the lighting shows. */
  relief: f32 = 0;
  /** A v128 for each material: its colour and opacity. */
  colors: usize = 0;
}

/** How a frame is painted: as a diagram where it has a Diagram, and otherwise under its lights. */
@unmanaged
export class Style {
  diagram: usize = 0;
  /** Pointers to Lights, ending in 0. */
  lights: usize = 0;
  softboxes!: Softboxes;
  isClay: i32 = 0;
}

/** The share of a wide light that is kept from each cell of a square of the floor. */
@unmanaged
export class FloorShade {
  /** Its middle. */
  x: f32 = 0;
  z: f32 = 0;
  cellsPerMetre: f32 = 0;
  side: i32 = 0;
  /** An f32 a cell. */
  shares: usize = 0;
}

@unmanaged
export class Floor {
  right!: v128;
  up!: v128;
  back!: v128;
  view!: View;
  height: f32 = 0;
  byKey!: FloorShade;
  byRoom!: FloorShade;
}
