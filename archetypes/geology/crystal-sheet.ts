// Each face of a mineral's specimens has a place of its own on one sheet.
import { clamp, type Kit, type Painter, type Shape, type Vec2, type Vec3, vec } from '../../src/authoring/index.js';
import { stepOf } from '../flora/sheet.js';
import type { Mineral } from '../surfaces/ore.js';
import { type Specimen, specimensOf } from './crystals.js';
import { type FacePainter, gemFace, metalFace } from './gem-light.js';
import { facesOf, type Plane, type Polytope, ringOf, supportOf, widthOf } from './polytope.js';

/** On a node one unit long: the sheet's width, the margin round a face, and the width of the light along an edge. */
const [WIDTH, MARGIN, LINE] = [1.5, 0.008, 0.0036];

interface Panel {
  /** Its axes on the face, and the face's least coordinates along them. */
  readonly axes: readonly [Vec3, Vec3];
  readonly least: Vec2;
  readonly span: number;
  readonly face: Plane;
  /** On the sheet, with its margin. */
  readonly sides: Vec2;
  corner: Vec2;
  readonly paint: FacePainter;
}

/** Its v runs along the face's longest edge. */
function panelOf({ habit, span }: Specimen, solid: Polytope, face: Plane): Panel {
  const ring = ringOf(solid, face);
  const edges = ring.map(({ at }, corner) => vec.sub(ring[(corner + 1) % ring.length].at, at));
  const along = vec.unit(edges.reduce((a, b) => (vec.length(b) > vec.length(a) ? b : a)));
  const across = vec.cross(along, face.normal);
  const both = (of: (axis: Vec3) => number): Vec2 => [of(across), of(along)];
  return {
    axes: [across, along],
    least: both((axis) => -supportOf(ring, vec.scale(axis, -1))),
    span,
    face,
    sides: both((axis) => span * widthOf(ring, axis) + 2 * MARGIN),
    corner: [0, 0],
    paint: (habit === 'pyrite' ? metalFace : gemFace)(solid, face, LINE / Math.sqrt(0.6 * span)),
  };
}

interface Layout {
  readonly panels: ReadonlyMap<Plane, Panel>;
  readonly height: number;
  readonly painters: Map<number, Painter>;
}

const layouts = new Map<Mineral, Layout>();

/** On shelves, the tallest first. */
function layoutOf(mineral: Mineral): Layout {
  const known = layouts.get(mineral);
  if (known) return known;
  const panels = Object.values(specimensOf(mineral))
    .flatMap((own) => own.solids.flatMap((solid) => facesOf(solid).map((face) => panelOf(own, solid, face))))
    .sort((a, b) => b.sides[1] - a.sides[1]);
  let [u, v, height] = [WIDTH, 0, MARGIN];
  for (const panel of panels) {
    if (u + panel.sides[0] > WIDTH - MARGIN) [u, v, height] = [MARGIN, height, height + panel.sides[1]];
    panel.corner = [u, v];
    u += panel.sides[0];
  }
  const layout = {
    panels: new Map(panels.map((own) => [own.face, own])),
    height: height + MARGIN,
    painters: new Map(),
  };
  layouts.set(mineral, layout);
  return layout;
}

const holds = ({ corner, sides }: Panel, u: number, v: number): boolean =>
  u >= corner[0] && u < corner[0] + sides[0] && v >= corner[1] && v < corner[1] + sides[1];

export function crystalPainter(mineral: Mineral, size: number): Painter {
  const { panels, height, painters } = layoutOf(mineral);
  const [step, all] = [stepOf(size), [...panels.values()]];
  let last = all[0];
  const painter: Painter = painters.get(step) ?? {
    area: [0, 0, WIDTH * step, height * step],
    pixels: [1024, 512],
    depth: 0.0003 * step,
    paint(mark) {
      const [u, v] = [mark.u / step, mark.v / step];
      const panel = holds(last, u, v) ? last : all.find((own) => holds(own, u, v));
      if (!panel) return;
      last = panel;
      const { axes, least, corner, span, face, paint } = panel;
      const across = least[0] + (u - corner[0] - MARGIN) / span;
      const along = least[1] + (v - corner[1] - MARGIN) / span;
      const at = (k: number): number => face.offset * face.normal[k] + across * axes[0][k] + along * axes[1][k];
      paint(at(0), at(1), at(2), mark);
    },
  };
  painters.set(step, painter);
  return painter;
}

/** A specimen's solid at this `length`, on a node of this `size`. Its alpha runs from its root to its tip. */
export function crystalShape<Slot extends string>(
  kit: Kit<Slot>,
  { mineral, size }: { readonly mineral: Mineral; readonly size: number },
  solid: Polytope,
  length: number,
): Shape<Slot> {
  const { panels } = layoutOf(mineral);
  const [top, step, metres] = [supportOf(solid, vec.UP), stepOf(size), length * size];
  const faces = facesOf(solid).map((face) => {
    const ring = ringOf(solid, face);
    const panel = panels.get(face);
    const level = vec.unit(vec.cross(face.normal, [0.01, 1, 0]));
    return kit.grid({
      columns: Math.ceil(ring.length / 2) - 1,
      rows: 1,
      faceted: true,
      point(vertex) {
        const { at } = ring[vertex.row ? ring.length - 1 - vertex.column : vertex.column];
        vertex.moveTo(vec.scale(at, metres));
        // Glass has no panel, and lies level on its tile, as its striations do.
        [vertex.u, vertex.v] = [level, vec.cross(level, face.normal)].map((axis, k) =>
          panel
            ? step * (panel.corner[k] + MARGIN + panel.span * (vec.dot(at, panel.axes[k]) - panel.least[k]))
            : metres * vec.dot(at, axis),
        );
        vertex.alpha = clamp(at[1] / top);
      },
    });
  });
  // Reducing mends the slivers that a cut can leave.
  return kit.weld(...faces).reduce(Infinity);
}
