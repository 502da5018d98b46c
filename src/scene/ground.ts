// The ground as its tiles' colliders have it.
import { Facets, GROUND_CELLS } from '../../archetypes/geology/seabed/facets.js';
import { surveyAt } from '../../archetypes/geology/seabed/seabed.js';
import { type Bed, Terrain } from '../../archetypes/geology/seabed/terrain.js';
import { createRandom } from '../authoring/random.js';
import { unit } from '../authoring/vec.js';
import { hypot } from '../geometry/scalar.js';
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
  /** Past its edge, that of the edge. */
  readonly heightAt: Facets['heightAt'];
  private readonly facets: Facets;

  constructor({ size, ground }: SceneData, seed: number) {
    const { relief = 0.5, rock = 0.6 } = ground ?? {};
    this.terrain = new Terrain({ span: size, relief, rock }, createRandom(seed));
    this.size = size;
    this.facets = new Facets(this.terrain, {
      corner: [-size / 2, -size / 2],
      cell: CELL,
      cells: size / CELL,
      margin: 0,
    });
    this.heightAt = this.facets.heightAt;
  }

  /** Whether a disc lies wholly on it. */
  holds(x: number, z: number, radius: number): boolean {
    return Math.max(Math.abs(x), Math.abs(z)) + radius <= this.size / 2;
  }

  siteAt(x: number, z: number): Site {
    const bed = { rock: 0, rubble: 0, shelter: 0, patch: 0 };
    const [eastward, southward] = surveyAt(this.facets, this.terrain, x, z, bed);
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
