// Small parts that equipment shares. Each stands on the origin, sunk a little below it, with +Y out of its host.
import { type Kit, rectangle, roundPath, type Shape } from '../../src/index.js';

const DOWN = [0, -1, 0] as const;

/** A plate with clipped corners: `width` along X, `length` along Z. */
export function plate<Slot extends string>(
  kit: Kit<Slot>,
  width: number,
  length: number,
  height: number,
  corner = 0,
): Shape<Slot> {
  const sunk = 0.004;
  return kit
    .extrude(rectangle(width, length, corner), { depth: height + sunk })
    .turn('x', -90)
    .move(0, (height - sunk) / 2, 0)
    .buried(DOWN);
}

/** A hexagon head whose crown is already chamfered. */
export function bolt<Slot extends string>(kit: Kit<Slot>, radius: number): Shape<Slot> {
  const height = radius * 0.75;
  return kit.lathe(
    [
      [radius, -0.002],
      [radius, height * 0.65],
      [radius * 0.72, height],
      [0, height],
    ],
    { sides: 6 },
  );
}

/** A round bar along X, with chamfered ends. */
export function pin<Slot extends string>(kit: Kit<Slot>, radius: number, length: number): Shape<Slot> {
  const end = length / 2;
  return kit
    .lathe(
      [
        [0, -end],
        [radius, -end],
        [radius, end],
        [0, end],
      ],
      { sides: kit.count(6, 12) },
    )
    .turn('z', 90);
}

/** A bent bar that stands `reach` out from two feet `span` apart along X. */
export function bail<Slot extends string>(kit: Kit<Slot>, span: number, reach: number, radius: number): Shape<Slot> {
  const half = span / 2;
  const path = roundPath(
    [
      [-half, -radius / 2, 0],
      [-half, reach, 0],
      [half, reach, 0],
      [half, -radius / 2, 0],
    ],
    radius * 2.6,
    kit.count(1, 4),
  );
  return kit.sweep(path, { radius, sides: kit.count(5, 10), ends: 'open' });
}
