// What a lane may limit.
import type { Stage } from '../ecs/ring.js';

/** The units that budgets are set in. */
export interface Work {
  /** Drawn, over the four levels. */
  readonly triangles: number;
  /** Of the dense source, or of an import before it was reduced. */
  readonly sourceTriangles: number;
  /** Of the painted pages that are saved. */
  readonly texels: number;
  /** Over the four levels and the source. */
  readonly vertices: number;
}

export const RATE_TERMS = ['fixed', 'perKilotriangle', 'perSourceKilotriangle', 'perMegatexel'] as const;
/** An allowance that grows with the asset. A term that is absent is 0. */
export type Rate = Readonly<Partial<Record<(typeof RATE_TERMS)[number], number>>>;

export interface StageBudget {
  /** CPU milliseconds on the reference machine. */
  readonly time: Rate;
  /** Megabytes allocated. */
  readonly heap: Rate;
  readonly arenaMB: number;
  /** Caps the median by the clock, on any machine, in place of `time`. */
  readonly ms?: number;
  /** In place of `heap`. */
  readonly heapBytesPerVertex?: number;
}

export const RUNTIME_FIGURES = [
  'triangles',
  'meshTriangles',
  'draws',
  'transparentDraws',
  'materials',
  'geometryMB',
  'textureMB',
  'gpuMB',
  'vatMB',
  'vatInstances',
  'colliders',
  'downloadMB',
] as const;
export type RuntimeFigure = (typeof RUNTIME_FIGURES)[number];

export interface Lane {
  readonly name: string;
  readonly stages: Readonly<Record<Stage, StageBudget>>;
  /** A figure that is absent has no limit. With `instancing`, the copies of a level share its draws, unless the asset has a skin. */
  readonly runtime: Readonly<Partial<Record<RuntimeFigure, number>>> & {
    readonly instancing: boolean;
    /** In a scene, a factor on the distances at which levels switch. */
    readonly lodBias: number;
  };
}
