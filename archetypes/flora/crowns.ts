// Rings of tentacles: two clipped funnels, and a copy of them on each cup.
import { type Kit, type Placement, type Shape, TAU, type Vertex, vec } from '../../src/authoring/index.js';
import { inMetres, type Organism, type Stance, setMasks } from './family.js';
import { CROWN_PANEL, placeOnPanel } from './fronds.js';

export interface Crowns {
  /** To the tentacles' tips, at a scale of 1. */
  readonly radius: number;
  readonly reach: number;
  /** The first is the one that is painted. */
  readonly seats: readonly Placement[];
}

const SIDES = 6;
export const CROWN_TRIANGLES = 4 * SIDES;
/** On its panel: where the tentacles start, and a little past their tips. */
const [INNER, OUTER] = [0.21, 0.5];

/** They take the surface `polyps`. */
export function addCrowns(kit: Kit, plan: Organism & Stance, { radius, reach, seats }: Crowns): void {
  const whorl = (spread: number, rise: number, turn: number): Shape => {
    const point = (vertex: Vertex): void => {
      const [angle, out] = [TAU * (vertex.s % 1), vertex.row ? OUTER : INNER];
      const [x, , z] = vec.polar(angle, out);
      vertex.moveTo(vec.polar(angle + turn, (spread * radius * out) / OUTER, rise * radius * vertex.row));
      placeOnPanel(vertex, CROWN_PANEL, plan.size, x, 0.5 - z);
      setMasks(vertex, plan, { reach, growth: 0.25 + 0.9 * vertex.row, life: 1, glow: vertex.row });
    };
    return kit.grid({ columns: SIDES, rows: 1, wrap: true, point });
  };
  const copies = seats
    .slice(0, kit.tier === 'source' ? 1 : undefined)
    .map((seat) => ({ ...seat, position: vec.scale(vec.along(seat.position, vec.DOWN, plan.drop), plan.size) }));
  const funnel = kit.group(whorl(1.05, 0.25, 0), whorl(0.8, 0.68, 0.6));
  kit.part('crowns', inMetres(funnel, { ...plan, drop: 0 }).surface('polyps'), { copies });
}
