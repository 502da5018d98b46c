// The ground as its tiles' colliders have it.
import { GROUND_CELLS, heightOnCells, surveyAt } from '../../archetypes/geology/seabed/seabed.js';
import { type Bed, Terrain } from '../../archetypes/geology/seabed/terrain.js';
import { createRandom } from '../authoring/random.js';
import { unit } from '../authoring/vec.js';
import { clamp, hypot } from '../geometry/scalar.js';
import type { Vec3 } from '../model/model.js';
import { TILE_METRES } from './limits.js';
import type { SceneData } from './schema.js';

const CELL = TILE_METRES / GROUND_CELLS;

export interface Site extends Bed {
  readonly height: number;
  /** Rise over run. */
  readonly slope: number;
  readonly normal: Vec3;
}

export class Ground {
  readonly terrain: Terrain;
  readonly size: number;
  private readonly side: number;
  private readonly heights: Float64Array;

  constructor({ size, ground }: SceneData, seed: number) {
    const { relief = 0.5, rock = 0.6 } = ground ?? {};
    this.terrain = new Terrain({ span: size, relief, rock }, createRandom(seed));
    this.size = size;
    this.side = size / CELL + 1;
    this.heights = new Float64Array(this.side * this.side).map((_, at) =>
      this.terrain.heightAt(CELL * (at % this.side) - size / 2, CELL * Math.floor(at / this.side) - size / 2),
    );
  }

  private readonly node = (column: number, row: number): number =>
    this.heights[Math.min(row, this.side - 1) * this.side + Math.min(column, this.side - 1)];

  /** Past its edge, that of the edge. */
  readonly heightAt = (x: number, z: number): number =>
    heightOnCells(
      this.node,
      clamp(x + this.size / 2, 0, this.size) / CELL,
      clamp(z + this.size / 2, 0, this.size) / CELL,
    );

  /** Whether a disc lies wholly on it. */
  holds(x: number, z: number, radius: number): boolean {
    return Math.max(Math.abs(x), Math.abs(z)) + radius <= this.size / 2;
  }

  siteAt(x: number, z: number): Site {
    const bed = { rock: 0, rubble: 0, shelter: 0, patch: 0 };
    const [eastward, southward] = surveyAt(this.heightAt, this.terrain, x, z, bed);
    const normal = unit([-eastward, 1, -southward]);
    return { ...bed, height: this.heightAt(x, z), slope: hypot(eastward, southward), normal };
  }

  /** The middle of each tile. */
  get tiles(): { column: number; row: number; x: number; z: number }[] {
    const count = this.size / TILE_METRES;
    const middle = (index: number): number => TILE_METRES * (index + 0.5) - this.size / 2;
    return Array.from({ length: count * count }, (_, at) => {
      const [column, row] = [at % count, Math.floor(at / count)];
      return { column, row, x: middle(column), z: middle(row) };
    });
  }
}
