// What every tool shares, built outward from the hand: grip, cell, trigger and readout.
import { power, rectangle, roundPath, times, type Vec2, type Vec3 } from '../../../src/authoring/index.js';
import { lit, type Piece, trim } from '../finish.js';
import { plate, screen, sidesOf } from '../fittings.js';
import { type HardKit, lathe, latheX, loftBox, slab, spaced, upright } from '../forms.js';
import { READOUT } from '../screens.js';
import { addHousing } from './housings.js';
import { axisHeight, GRIP, GRIP_TOP, gripAt, superellipse, type Tool, TRIGGER_PIVOT } from './tool.js';

function grip(kit: HardKit): Piece {
  const outline = superellipse(sidesOf(kit, 12), 2.6);
  const spans = kit.byTier(1, 4, 12);
  const rings = times(spans + 1, (at) => {
    const share = at / spans;
    const y = GRIP.bottom - 0.006 + share * (GRIP.length + 0.022);
    const ridge = kit.isNear && at % 2 === 1 && share < 0.7 ? 0.0028 : 0;
    const flare = 0.008 * power(Math.abs(2 * share - 1), 4);
    const swell = 0.002 * Math.sin(share * Math.PI);
    return outline.map(
      ([x, z]): Vec3 => [
        gripAt(y) + x * (GRIP.along / 2 + flare + ridge * (x > 0 ? 1.3 : 0.5)),
        y,
        z * (GRIP.across / 2 - 0.002 + swell + flare * 0.4 + ridge * 0.6),
      ],
    );
  });
  return kit.loft(rings, { open: true }).surface('rubber');
}

function addCell(kit: HardKit, { cell }: Tool): void {
  const middle = gripAt(GRIP.bottom) + 0.026;
  const shoe = loftBox(
    kit,
    [0.118, 0.052, kit.isFar ? 0 : 0.012],
    [0, 0.026],
    [0, 0.04],
    [-0.005, GRIP.bottom + 0.003],
  );
  kit.part('shoe', shoe.move(middle, 0, 0));
  if (cell === 'bottle') {
    const sides = sidesOf(kit);
    const bottle = kit.isFar
      ? latheX(kit, 5, [0, -0.08], [0.021, -0.066], [0.021, 0.07], [0, 0.09])
      : latheX(
          kit,
          sides,
          [0, -0.078],
          [0.013, -0.075],
          [0.021, -0.062],
          [0.021, 0.066],
          [0.011, 0.076],
          [0.011, 0.088],
          [0, 0.088],
        );
    const strap = latheX(kit, sides, [0.019, -0.009], [0.0235, -0.005], [0.0235, 0.005], [0.019, 0.009]).surface(
      'rubber',
    );
    const straps = kit.isFar ? [] : [-0.036, 0.036].map((x) => strap.move(x, 0, 0));
    kit.part(
      'cell',
      kit
        .group(bottle.surface('metal'), ...straps)
        .scale(1, 1, 1.45)
        .move(middle, 0.0235, 0),
    );
    return;
  }
  const size: Vec3 = [0.13, 0.066, kit.isFar ? 0 : 0.012];
  kit.part('cell', trim(loftBox(kit, size, [-0.004, 0], [0, 0.005], [0, 0.033]).move(middle, 0, 0)));
  if (kit.isFar) return;
  const charge = lit(upright(plate(kit, 0.008, 0.006, 0.0012)));
  const copies = spaced(3, 0.012).map((x) => ({ position: [middle + 0.028 + x, 0.019, 0.033] as const }));
  kit.part('charge-lamps', charge, { copies, mirror: ['z'] });
  const catchPlate = upright(plate(kit, 0.036, 0.015, 0.004, 0.003)).surface('metal');
  kit.part('cell-catch', catchPlate.move(middle - 0.022, 0.019, 0.033), { mirror: ['z'] });
}

function addTrigger(kit: HardKit): void {
  const [x, y] = TRIGGER_PIVOT;
  const blade: Vec2[] = kit.isFar
    ? [
        [-0.012, 0.004],
        [-0.016, -0.036],
        [0.012, -0.036],
        [0.012, 0.004],
      ]
    : [
        [-0.012, 0.004],
        [-0.016, -0.036],
        [0.012, -0.039],
        [0.005, -0.028],
        [0.005, -0.014],
        [0.013, 0.004],
      ];
  kit.part(
    'trigger',
    slab(kit, 0.013, ...blade)
      .surface('metal')
      .move(x, y, 0),
    { parent: 'housing', pivot: 'trigger' },
  );
  // The guard runs down to the cell, so that it clears a diver's glove.
  const corners: Vec3[] = [
    [0.07, GRIP_TOP + 0.016, 0],
    [0.069, GRIP_TOP - 0.045, 0],
    [0.04, GRIP.bottom - 0.006, 0],
  ];
  const path = kit.isFar ? corners : roundPath(corners, 0.06, kit.count(2, 4));
  const bar = rectangle(0.018, 0.008, kit.isFar ? 0 : 0.0025);
  kit.part('guard', trim(kit.sweep(path, { section: bar, ends: 'open', faceted: true })));
}

/** On the housing's back, leaning toward the eye. A scanner's is twice the size. */
function addReadout(kit: HardKit, tool: Tool): void {
  const width = tool.head === 'dish' || tool.head === 'probe' ? 0.066 : 0.036;
  const [run, top] = [(width * 0.67 + 0.018) * Math.SQRT1_2, axisHeight(tool) + tool.girth - 0.004];
  const x = tool.tail + 0.018;
  const side: Vec2[] = [
    [0, -0.014],
    [run + 0.04, -0.014],
    [run + 0.034, 0.4 * run],
    [run + 0.012, run],
    [run, run],
    [0, 0],
  ];
  kit.part('readout', trim(slab(kit, width + 0.018, ...side)).move(x, top, 0));
  if (kit.isFar) return;
  // It turns through the pages, with the thumb of the other hand.
  const wheel = lathe(kit, sidesOf(kit, 12), [0.011, -0.002], [0.0105, 0.003], [0.008, 0.0055], [0, 0.0055]);
  kit.part('selector', upright(wheel.surface('metal')).move(x + run + 0.006, top + 0.3 * run, width / 2 + 0.009), {
    mirror: ['z'],
  });
  const display = screen(kit, READOUT, width, 0.0045).turn('y', -90).turn('z', 45);
  kit.part('display', display.move(x + run / 2, top + run / 2, 0));
}

function addExtra(kit: HardKit, tool: Tool): void {
  const { nose, girth, extra } = tool;
  const [top, sides] = [axisHeight(tool) + girth, kit.isFar ? 4 : sidesOf(kit, 12)];
  if (extra === 'lamp') {
    const can = kit.isFar
      ? latheX(kit, sides, [0, -0.06], [0.017, 0.008], [0, 0.008])
      : latheX(
          kit,
          sides,
          [0, -0.05],
          [0.011, -0.046],
          [0.011, -0.016],
          [0.017, -0.006],
          [0.017, 0.008],
          [0.0135, 0.008],
          [0.012, 0.002],
        );
    const place: Vec3 = [nose - 0.012, top + 0.007, 0];
    kit.part('lamp', trim(can).move(...place));
    if (!kit.isFar) kit.part('lamp-lens', lit(latheX(kit, sides, [0.0135, 0.003], [0, 0.006])).move(...place));
  } else if (extra === 'foregrip') {
    const ribs = times(kit.isNear ? 7 : 0, (at): Vec2 => [at % 2 ? 0.0135 : 0.016, -0.078 + 0.009 * at]);
    const handle = lathe(kit, sides, [0, -0.094], [0.018, -0.092], ...ribs, [0.0135, -0.014], [0.02, 0.012]);
    kit.part(
      'foregrip',
      handle
        .surface('rubber')
        .turn('z', 12)
        .move(nose - 0.016, GRIP_TOP + 0.014, 0),
    );
  } else {
    const [from, to] = [tool.tail + 0.075, nose - 0.022];
    const corners: Vec3[] = [
      [from, top - 0.01, 0],
      [from + 0.012, top + 0.04, 0],
      [to - 0.008, top + 0.04, 0],
      [to, top - 0.014, 0],
    ];
    const path = kit.isFar ? corners : roundPath(corners, 0.016, kit.count(2, 4));
    kit.part('carry-handle', trim(kit.sweep(path, { radius: 0.0075, sides, ends: 'open' })));
  }
}

export function addBody(kit: HardKit, tool: Tool): void {
  addHousing(kit, tool);
  kit.part('grip', grip(kit));
  addCell(kit, tool);
  addTrigger(kit);
  addReadout(kit, tool);
  addExtra(kit, tool);
}
