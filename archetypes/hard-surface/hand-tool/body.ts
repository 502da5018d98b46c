// What every tool shares, built outward from the hand: grip, cell, trigger and readout.
import { power, rectangle, roundPath, shares, times, type Vec2, type Vec3 } from '../../../src/authoring/index.js';
import { accent, brass, lit, type Piece, steel, trim } from '../finish.js';
import { lens, screen, sidesOf } from '../fittings.js';
import { type HardKit, spaced, upright } from '../forms.js';
import { block, casting, knurled, pad, rounded, SHUT, turned, turnedX } from '../moulded.js';
import { GLOW, READOUT } from '../screens.js';
import { engrave, screw, slot } from '../seams.js';
import { gland } from '../services.js';
import { addHousing } from './housings.js';
import { axisHeight, GRIP, GRIP_TOP, gripAt, superellipse, type Tool, TRIGGER_PIVOT } from './tool.js';

const CELL_X = gripAt(GRIP.bottom) + 0.026;

/** Hollowed for three fingers below the trigger. Its ribs are only in the maps. */
function grip(kit: HardKit): Piece {
  const outline = superellipse(sidesOf(kit, 14), 2.6);
  const rings = shares(kit.byTier(1, 5, 10, 120)).map((share, at) => {
    const y = GRIP.bottom - 0.006 + share * (GRIP.length + 0.022);
    const finger = kit.isNear && share < 0.7 ? 0.0016 * Math.cos((share - 0.1) * 10 * Math.PI) : 0;
    const rib = kit.tier === 'source' && at % 4 === 0 ? 0.0007 : 0;
    const flare = 0.009 * power(Math.abs(2 * share - 1), 4);
    const swell = 0.002 * Math.sin(share * Math.PI);
    return outline.map(
      ([x, z]): Vec3 => [
        gripAt(y) + x * (GRIP.along / 2 + flare + (x > 0 ? finger : swell - rib)),
        y,
        z * (GRIP.across / 2 - 0.003 + swell + flare * 0.4 - rib),
      ],
    );
  });
  return kit.loft(rings, { open: true }).surface('rubber');
}

function addGrip(kit: HardKit, { nose }: Tool): void {
  kit.part('grip', grip(kit));
  const top = GRIP_TOP;
  const frame = rounded(
    kit,
    0.008,
    [-0.052, top + 0.018, 0],
    [-0.044, top - 0.004],
    [-0.02, top - 0.016],
    [0.02, top - 0.008],
    [nose - 0.05, top - 0.006],
    [nose - 0.036, top + 0.018, 0],
  );
  kit.part('frame', trim(casting(kit, frame, 0.04, 0.004)));
  if (kit.isFar) return;
  const along = (y: number, x: number): Vec2 => [gripAt(y) + x, y];
  const [low, high] = [GRIP.bottom + 0.016, top - 0.026];
  const scale = rounded(
    kit,
    0.007,
    along(low, -0.011),
    along(low + 0.006, 0.008),
    along(high, 0.008),
    along(high, -0.013),
  );
  kit.part('scales', accent(casting(kit, scale, 0.036, 0.003)));
  engrave(
    kit,
    'grip-marks',
    () => [
      ...[low + 0.011, high - 0.008].map((y) => upright(screw(kit, 0.003)).move(...along(y, -0.002), 0.018)),
      ...spaced(6, 0.0052).map((y) =>
        upright(slot(kit, 0.01, 0.0017)).move(...along(y + (low + high) / 2 + 0.002, -0.002), 0.018),
      ),
      ...[-0.03, 0.03, 0.06].map((x) => upright(screw(kit, 0.0024)).move(x, top, 0.02)),
    ],
    { mirror: ['z'] },
  );
}

function addCell(kit: HardKit, { cell }: Tool): void {
  const copies = [{ position: [CELL_X, 0, 0] as const }];
  const floor: Vec2[] = cell === 'bottle' ? [[SHUT, 0.028]] : [];
  const shoe = block(
    kit,
    [0.12, 0.056, 0.018],
    0.004,
    ...floor,
    [0, 0.028],
    [-0.001, 0.042],
    [-0.008, GRIP.bottom + 0.003],
    [SHUT, GRIP.bottom + 0.003],
  );
  kit.part('shoe', accent(shoe), { copies });
  const addCharge = (y: number, z: number): void =>
    engrave(
      kit,
      'charge-lamps',
      () => spaced(3, 0.011).map((x) => upright(lit(slot(kit, 0.008, 0.0035))).move(CELL_X + 0.022 + x, y, z)),
      { mirror: ['z'] },
    );
  if (cell === 'bottle') {
    const round = (edge: number, ...profile: Vec2[]): Piece =>
      turnedX(kit, sidesOf(kit, 16), edge, ...profile).move(0, 0.0185, 0.0155);
    const bottle = accent(
      round(0, [0, -0.072], [0.011, -0.069], [0.017, -0.06], [0.017, 0.058], [0.012, 0.067], [0.006, 0.069]),
    );
    const cap = brass(knurled(kit, sidesOf(kit, 12), 0, 14, [0.008, 0.066], [0.008, 0.078], [0.006, 0.08], [0, 0.08]));
    const straps = [-0.04, 0.04].map((x) =>
      steel(round(0, [0.016, x - 0.007], [0.0185, x - 0.004], [0.0185, x + 0.004], [0.016, x + 0.007])),
    );
    kit.part('cell', [bottle, cap.turn('z', -90).move(0, 0.0185, 0.0155), ...(kit.isFar ? [] : straps)], {
      copies,
      mirror: ['z'],
    });
    addCharge(0.0365, 0.0274);
    return;
  }
  kit.part('cell', trim(block(kit, [0.13, 0.066, 0.02], 0.004, [SHUT, 0], [0, 0], [0, 0.031], [-0.012, 0.031])), {
    copies,
  });
  if (kit.isFar) return;
  kit.part('cell-catch', brass(upright(pad(kit, [0.032, 0.014, 0.004], 0.003))).move(-0.024, 0.016, 0.033), {
    copies,
    mirror: ['z'],
  });
  addCharge(0.016, 0.0335);
  engrave(
    kit,
    'cell-marks',
    () => [
      upright(slot(kit, 0.036, 0.007)).move(0.022, 0.016, 0.0325),
      ...spaced(5, 0.005).map((x) => upright(slot(kit, 0.0014, 0.008)).move(x - 0.024, 0.016, 0.036)),
      ...spaced(3, 0.006).map((y) =>
        upright(slot(kit, 0.024, 0.0025))
          .move(0, 0.016 + y, 0.065)
          .turn('y', 90),
      ),
    ],
    { copies, mirror: ['z'] },
  );
}

function addTrigger(kit: HardKit): void {
  const [x, y] = TRIGGER_PIVOT;
  const blade = rounded(
    kit,
    0.004,
    [-0.012, 0.004, 0],
    [-0.016, -0.038, 0],
    [0.014, -0.044],
    [0.002, -0.026, 0.009],
    [0.012, 0.004, 0],
  );
  kit.part('trigger', brass(casting(kit, blade, 0.013, 0.0012)).move(x, y, 0), { parent: 'housing', pivot: 'trigger' });
  // The guard runs down to the cell, so that it clears a diver's glove.
  const corners: Vec3[] = [
    [0.072, GRIP_TOP + 0.006, 0],
    [0.074, GRIP_TOP - 0.05, 0],
    [0.036, GRIP.bottom - 0.004, 0],
  ];
  const path = kit.isFar ? corners : roundPath(corners, 0.14, kit.count(2, 6));
  const bar = rectangle(0.02, 0.009, 0.003, kit.byTier(0, 1, 1, 4));
  kit.part('guard', trim(kit.sweep(path, { section: bar, ends: 'open' })));
}

/** Power goes from the cell to the motor outside the grip, which may flood. */
function addLead(kit: HardKit, tool: Tool): void {
  const [foot, top]: Vec3[] = [
    [CELL_X - 0.046, GRIP.bottom + 0.002, 0],
    [tool.tail + 0.012, GRIP_TOP + 0.014, 0],
  ];
  const corners: Vec3[] = [
    foot,
    [foot[0] - 0.004, foot[1] + 0.02, 0],
    [top[0] - 0.028, 0.11, 0],
    [top[0] - 0.012, top[1] - 0.03, 0],
    top,
  ];
  const lead = kit.sweep(roundPath(corners, 0.05, kit.count(1, 3)), { radius: 0.0036, sides: 8, ends: 'open' });
  kit.part('cables', [lead.surface('rubber'), gland(kit, 0.0034).move(...foot)]);
}

/** On the housing's back, leaning toward the eye. A scanner's is larger. */
function addReadout(kit: HardKit, tool: Tool): void {
  const width = tool.head === 'dish' || tool.head === 'probe' ? 0.044 : 0.03;
  const [run, top] = [(width * 0.67 + 0.02) * Math.SQRT1_2, axisHeight(tool) + tool.girth - 0.005];
  const copies = [{ position: [tool.tail + 0.012, top, 0] as const }];
  const side = rounded(
    kit,
    0.006,
    [0, -0.02, 0],
    [run + 0.062, -0.02, 0],
    [run + 0.06, 0.002, 0],
    [run + 0.03, run, 0.03],
    [run, run, 0.01],
    [0, 0, 0],
  );
  kit.part('readout', trim(casting(kit, side, width + 0.016, 0.004)), { copies });
  if (kit.isFar) return;
  const face = width / 2 + 0.008;
  // It turns through the pages, with the thumb of the other hand.
  const wheel = knurled(kit, sidesOf(kit, 14), 0, 16, [0.008, -0.002], [0.008, 0.004], [0.0062, 0.0055], [0, 0.0055]);
  kit.part('selector', upright(brass(wheel)).move(run + 0.004, 0.45 * run, face), { copies, mirror: ['z'] });
  const display = screen(kit, READOUT, width, 0.004).turn('y', -90).turn('z', 45);
  kit.part('display', display.move(run / 2, run / 2, 0), { copies });
  engrave(
    kit,
    'readout-marks',
    () =>
      times(3, (at) =>
        upright(lit(slot(kit, 0.002, 0.011 - 0.002 * at)).turn('y', -24)).move(
          run + 0.02 + 0.006 * at,
          0.4 * run - 0.001 * at,
          face,
        ),
      ),
    { copies, mirror: ['z'] },
  );
}

function addExtra(kit: HardKit, tool: Tool): void {
  const { nose, girth, extra } = tool;
  const [top, sides] = [axisHeight(tool) + girth, sidesOf(kit, 22)];
  if (extra === 'lamp') {
    const can = turnedX(
      kit,
      sides,
      0,
      [0, -0.046],
      [0.007, -0.043],
      [0.011, -0.034],
      [0.0115, -0.014],
      [0.015, -0.004],
    );
    const bezel = knurled(
      kit,
      sides,
      0,
      24,
      [0.014, -0.006],
      [0.0165, -0.004],
      [0.0165, 0.006],
      [0.015, 0.008],
      [0.0125, 0.005],
    );
    const glass = lens(kit, sides, 0.0132, 0.004, GLOW).move(0, 0.0045, 0);
    const foot = trim(pad(kit, [0.028, 0.014, 0.004], 0.001, 0, 0.024)).move(-0.022, -0.004, 0);
    kit.part('lamp', [trim(can), foot, kit.group(brass(bezel), glass).turn('z', -90)], {
      copies: [{ position: [nose - 0.008, top + 0.011, 0] }],
    });
  } else if (extra === 'foregrip') {
    const handle = turned(
      kit,
      sides,
      0,
      [0.0125, -0.086],
      ...times(
        kit.tier === 'source' ? 19 : 2,
        (at): Vec2 =>
          kit.tier === 'source' ? [at % 3 === 2 ? 0.0136 : 0.0149, -0.072 + 0.0024 * at] : [0.015, -0.066 + 0.03 * at],
      ),
      [0.0125, -0.02],
      [0.019, 0.012],
    );
    const pommel = turned(kit, sides, 0.002, [0, -0.094], [0.017, -0.094], [0.017, -0.086], [0.011, -0.083]);
    kit.part(
      'foregrip',
      kit
        .group(handle.surface('rubber'), accent(pommel))
        .turn('z', 12)
        .move(nose - 0.016, GRIP_TOP + 0.014, 0),
    );
  } else {
    const [from, to, y] = [tool.tail + 0.07, nose - 0.022, top + 0.036];
    const corners: Vec3[] = [
      [from, top - 0.01, 0],
      [from + 0.012, y, 0],
      [to - 0.008, y, 0],
      [to, top - 0.014, 0],
    ];
    const path = kit.isFar ? corners : roundPath(corners, 0.016, kit.count(2, 5));
    const sleeve = knurled(
      kit,
      sidesOf(kit, 14),
      0,
      12,
      [0.005, from + 0.024],
      [0.009, from + 0.028],
      [0.009, to - 0.026],
      [0.005, to - 0.022],
    );
    kit.part('carry-handle', [
      brass(kit.sweep(path, { radius: 0.0055, sides: kit.count(4, 10), ends: 'open' })),
      sleeve.surface('rubber').turn('z', -90).move(0, y, 0),
    ]);
  }
}

export function addBody(kit: HardKit, tool: Tool): void {
  addHousing(kit, tool);
  addGrip(kit, tool);
  addCell(kit, tool);
  addTrigger(kit);
  addReadout(kit, tool);
  addExtra(kit, tool);
  if (kit.isNear) addLead(kit, tool);
}
