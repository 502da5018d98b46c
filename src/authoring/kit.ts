import { mat4 } from 'gl-matrix';
import { type Block, type BlocksOptions, emitBlocks } from '../geometry/emit/blocks.js';
import { joinMeshes, weldSeams } from '../geometry/emit/combine.js';
import { type ImplicitOptions, sampleField } from '../geometry/emit/field.js';
import { emitGrid, type GridOptions } from '../geometry/emit/grid.js';
import { emitIsosurface } from '../geometry/emit/isosurface.js';
import { emitLathe, type LatheOptions } from '../geometry/emit/lathe.js';
import type { EmitContext, Vec2 } from '../geometry/emit/lattice.js';
import { type ExtrudeOptions, emitExtrusion, emitLoft, type LoftOptions } from '../geometry/emit/loft.js';
import { emitSweep, type SweepOptions } from '../geometry/emit/sweep.js';
import type { Mesh } from '../geometry/mesh.js';
import { mix } from '../geometry/scalar.js';
import { transformMesh } from '../geometry/transform.js';
import { isWeightChannel, weightChannel } from '../geometry/weights.js';
import { BakeError } from '../io/errors.js';
import type { Vec3 } from '../model/model.js';
import { need } from './misuse.js';
import { rectangle } from './outlines.js';
import { type Axis, identity, mirrorMatrix, type Placement, placementMatrix } from './placement.js';
import { Shape } from './shape.js';

export interface PartOptions {
  /** The part that carries this one. It must be added first. */
  readonly parent?: string;
  /** One of the plan's pivots. The part becomes a node of its own, with its origin there. */
  readonly pivot?: string;
  /** The bone that takes whatever weight its vertices give to no other. Default: its parent's, or else the first. */
  readonly bone?: string;
  /** Draws the shape at each of these. The copies share their place in the atlas, and so their paint. */
  readonly copies?: readonly Placement[];
  /** Carries every copy, as a tilted hull carries its fittings. */
  readonly within?: Placement;
  /** Also draws everything reflected in each of these axes. */
  readonly mirror?: readonly Axis[];
  /** Keeps the copies as nodes that share one mesh: less memory, more draws. By default they are merged. */
  readonly shareMesh?: boolean;
  /** With `levels: 'collapse'`, LOD0 keeps its triangles, while such parts take under 65% of that level's. */
  readonly whole?: boolean;
}

export interface EmittedPart {
  readonly name: string;
  readonly options: PartOptions;
  /** As it lies in its first copy. */
  readonly mesh: Mesh;
  /** From the first copy to each of the others. */
  readonly matrices: readonly mat4[];
}

/** What a kit is building: LOD2, LOD1, LOD0, or the dense source that the maps are baked from. */
export type Tier = 'far' | 'middle' | 'near' | 'source';

/** What an archetype builds with. Shapes are in metres; nothing is drawn until it is given to `part`. */
export class Kit<Slot extends string = string> {
  constructor(
    /** 0 for LOD2, about 0.3 for LOD1, 0.55 to 1 for LOD0 as quality rises, and 1.5 for the source of the textures. */
    readonly detail: number,
    private readonly slots: readonly string[],
    private readonly context: EmitContext,
    private readonly parts: EmittedPart[],
  ) {}

  private shape(mesh: Mesh): Shape<Slot> {
    return new Shape(mesh, this.slots, this.context.scratch);
  }

  private welded(mesh: Mesh): Shape<Slot> {
    return this.shape(weldSeams(mesh, this.context.scratch));
  }

  get tier(): Tier {
    return this.byTier<Tier>('far', 'middle', 'near', 'source');
  }

  /** LOD2, where only the outline counts. */
  get isFar(): boolean {
    return this.detail === 0;
  }

  /** LOD0 or the source of the maps: all that is seen from close by. */
  get isNear(): boolean {
    return this.detail > 0.5;
  }

  byTier<T>(far: T, middle: T, near: T, source = near): T {
    return this.isFar ? far : !this.isNear ? middle : this.detail <= 1 ? near : source;
  }

  /** A whole number that is `least` at detail 0 and `most` at detail 1. */
  count(least: number, most: number): number {
    return Math.round(mix(least, most, this.detail));
  }

  /** Where a soft bone's share of a vertex goes in `vertex.weights`. */
  weight(bone: string): number {
    const place = this.context.layout.filter(isWeightChannel).indexOf(weightChannel(bone));
    if (place < 0) throw new BakeError('unknown-bone', `the plan has no soft bone named "${bone}"`);
    return place;
  }

  /** The same kit at another detail, for an asset that must spend less on some of its parts. */
  at(detail: number): Kit<Slot> {
    return new Kit(detail, this.slots, this.context, this.parts);
  }

  /** A sheet of quads. It faces the side from which s runs to the right and t upward. */
  grid(options: GridOptions): Shape<Slot> {
    need(
      [options.columns, options.rows].every((count) => Number.isInteger(count) && count > 0),
      'a grid needs whole numbers of columns and rows',
    );
    need(
      (options.holes ?? []).every(
        (outline) => outline.length > 2 && outline.flat().every((share) => share > 0 && share < 1),
      ),
      'a hole in a grid needs three points, with s and t between 0 and 1',
    );
    return this.welded(emitGrid(options, this.context));
  }

  /** A grid through rows of points, as given. With `wrap`, each row is a closed ring. */
  sheet(rows: readonly (readonly Vec3[])[], options: Pick<GridOptions, 'wrap' | 'faceted'> = {}): Shape<Slot> {
    need(
      rows.length > 1 && rows.every((row) => row.length > 1 && row.length === rows[0].length),
      'a sheet needs two or more rows with equal numbers of points, from two',
    );
    const points = rows[0].length;
    return this.grid({
      ...options,
      columns: options.wrap ? points : points - 1,
      rows: rows.length - 1,
      point: (vertex) => vertex.moveTo(rows[vertex.row][vertex.column % points]),
    });
  }

  /** Turns a profile of (radius, y) about +Y. Run it from the bottom up, and start and end at radius 0 to close it. */
  lathe(profile: readonly Vec2[], options: LatheOptions): Shape<Slot> {
    need(
      profile.length > 1 && Number.isInteger(options.sides) && options.sides > 2,
      'a lathe needs two points, and a whole number of sides from 3',
    );
    return this.welded(emitLathe(profile, options, this.context));
  }

  /** A tube along a path, on frames that never twist. */
  sweep(path: readonly Vec3[], options: SweepOptions): Shape<Slot> {
    need(path.length > 1, 'a sweep needs two points');
    need(
      typeof options.radius !== 'object' || options.radius.length === path.length,
      'a sweep needs one radius, or one for each point',
    );
    return this.welded(emitSweep(path, options, this.context));
  }

  /** A straight tube. Its ends are open unless it says otherwise, so they must be sunk in other parts. */
  rod(from: Vec3, to: Vec3, radius: number, sides: number, ends: SweepOptions['ends'] = 'open'): Shape<Slot> {
    return this.sweep([from, to], { radius, sides, ends });
  }

  /** A skin over a row of rings. */
  loft(sections: readonly (readonly Vec3[])[], options: LoftOptions = {}): Shape<Slot> {
    need(
      sections.length > 1 && sections.every((ring) => ring.length > 2 && ring.length === sections[0].length),
      'a loft needs two or more rings with equal numbers of points',
    );
    return this.welded(emitLoft(sections, options, this.context));
  }

  /** A slab from an outline in X and Y, centred on z = 0. */
  extrude(outline: readonly Vec2[], options: ExtrudeOptions): Shape<Slot> {
    need(outline.length > 2 && options.depth > 0, 'an extrusion needs three points and a depth above 0');
    return this.welded(emitExtrusion(outline, options, this.context));
  }

  /** Centred on the origin. */
  box(width: number, height: number, depth: number): Shape<Slot> {
    return this.extrude(rectangle(width, height), { depth });
  }

  /** A closed solid from limbs that melt together, a distance field, or both. It has no surface coordinates. */
  implicit(options: ImplicitOptions): Shape<Slot> {
    need(
      options.cell > 0 && options.max.every((high, axis) => high > options.min[axis]),
      'an implicit surface needs a cell above 0, and max above min',
    );
    return this.shape(emitIsosurface(sampleField(options, this.context), this.context));
  }

  /** A closed solid from convex blocks that overlap, as of broken stone. It has no surface coordinates. */
  blocks(blocks: readonly Block[], options: BlocksOptions): Shape<Slot> {
    const isSound = ({ points }: Block): boolean => points.length > 3 && points.flat().every(Number.isFinite);
    need(
      blocks.length > 0 && [...blocks, ...(options.hollows ?? [])].every(isSound),
      'blocks need a block, and four or more finite points in each',
    );
    return this.shape(emitBlocks(blocks, options, this.context));
  }

  /** Several shapes as one, to move together. They may overlap: use `union` to fuse them. */
  group(...shapes: readonly Shape<Slot>[]): Shape<Slot> {
    need(shapes.length > 0, 'a group needs a shape');
    need(
      shapes.every((shape) => shape instanceof Shape),
      'a group takes shapes one by one, as in kit.group(...list)',
    );
    return this.shape(
      joinMeshes(
        shapes.map(({ mesh }) => mesh),
        this.context.scratch,
      ),
    );
  }

  /** Several sheets as one surface, joined wherever their vertices agree to the micrometre. */
  weld(...shapes: readonly Shape<Slot>[]): Shape<Slot> {
    return this.welded(this.group(...shapes).mesh);
  }

  /**
   * Adds a named part to the asset, from a shape or a list to group; an empty list adds nothing. A part that a level
   * leaves out lives on in that level's textures.
   */
  part(name: string, given: Shape<Slot> | readonly Shape<Slot>[], options: PartOptions = {}): void {
    const shapes = [given].flat();
    need(
      typeof name === 'string' && shapes.every((shape) => shape instanceof Shape),
      'a part needs a name, and then a shape',
    );
    const { copies = [{ position: [0, 0, 0] }], within, mirror = [], parent, shareMesh } = options;
    need(!this.parts.some((part) => part.name === name), `two parts are named "${name}"`);
    need(
      parent === undefined || this.parts.some((part) => part.name === parent),
      `part "${name}" comes before its parent "${parent}"`,
    );
    const isMirrored = mirror.length > 0 || copies.some(({ mirrored }) => mirrored);
    need(!(shareMesh && isMirrored), `part "${name}" cannot share its mesh with a mirrored copy`);
    need(
      copies.every(({ scale = 1 }) => scale > 0),
      `the copies of part "${name}" need scales above 0`,
    );
    if (!copies.length || !shapes.length) return;
    const shape = given instanceof Shape ? given : this.group(...shapes);
    const placed = copies.map(placementMatrix);
    if (within) for (const matrix of placed) mat4.multiply(matrix, placementMatrix(within), matrix);
    for (const axis of mirror)
      placed.push(...placed.map((matrix) => mat4.multiply(identity(), mirrorMatrix(axis), matrix)));
    const fromFirst = identity();
    mat4.invert(fromFirst, placed[0]);
    const mesh = options.copies || within ? transformMesh(shape.mesh, placed[0], this.context.scratch) : shape.mesh;
    this.parts.push({
      name,
      options,
      mesh,
      matrices: placed.slice(1).map((matrix) => mat4.multiply(matrix, matrix, fromFirst)),
    });
  }
}
