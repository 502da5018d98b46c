import type { ChartTable } from './charts.js';
import type { Layout } from './layout.js';
import type { OverlapTest } from './overlap.js';
import type { Relaxer } from './relax.js';

/** What the phases of an unwrap share. Lengths are metres on the surface. */
export interface Workshop {
  readonly layout: Layout;
  readonly charts: ChartTable;
  readonly relaxer: Relaxer;
  readonly overlapTest: OverlapTest;
  /** From `classifyEdges`. */
  readonly edgeKinds: Uint8Array;
  /** Of the whole mesh. */
  readonly area: number;
  /** A wider chart would set the scale of the whole page, and leave it mostly empty. */
  readonly widest: number;
  /** The gap that the page will have between islands. */
  readonly gutter: number;
}
