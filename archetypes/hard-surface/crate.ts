// A pressure-rated transit case: a ribbed tub, a gasketed lid on two hinges, and draw latches that pull it shut.
import { defineArchetype, type Kit, type Placement, rectangle, type Vec2, type Vec3 } from '../../src/index.js';
import { FINISH_PARAMETERS, finishSurfaces, MASK_ALPHA, type Piece, pickFinish, type Slot, trim } from './finish.js';
import { bail, bolt, pin, plate } from './fittings.js';
import { CARGO, HAZARD_AT } from './labels.js';

/** The case is designed one metre long, and scaled to its length at the end. */
interface Case {
  readonly scale: number;
  readonly depth: number;
  readonly height: number;
  /** The height of the joint between tub and lid. */
  readonly joint: number;
  /** How far each upright corner is clipped. */
  readonly corner: number;
  /** X of the right-hand strap, which carries a latch, a hinge and a skid. */
  readonly strap: number;
  readonly lidRibs: number;
  readonly label: number;
}

const FLOOR = 0.04;
const FLANGE = 0.02;
const STRAP = { width: 0.085, proud: 0.02 };
const [FRONT, UP, RIGHT]: Vec3[] = [
  [0, 0, 1],
  [0, 1, 0],
  [1, 0, 0],
];

/** Lofts the case's outline through a profile of (how far outside the wall, height). */
function tub(kit: Kit<Slot>, { depth, corner }: Case, profile: readonly Vec2[]): Piece {
  const rings = profile.map(([out, y]) =>
    rectangle(1 + 2 * out, depth + 2 * out, Math.max(0.01, corner + 0.586 * out)).map(([x, z]): Vec3 => [x, y, z]),
  );
  return kit.loft(rings, { faceted: true });
}

/** A side view, as (z, y), made `width` wide along X. */
const section = (kit: Kit<Slot>, outline: readonly Vec2[], width: number): Piece =>
  kit.extrude(outline, { depth: width }).turn('y', -90);

function shells(kit: Kit<Slot>, design: Case): { body: Piece; lid: Piece } {
  const { joint, height, depth, strap } = design;
  const [below, above] = [joint - 0.005, joint + 0.005];
  if (kit.detail === 0) {
    return {
      body: tub(kit, design, [
        [0, FLOOR],
        [0, joint],
      ]),
      lid: tub(kit, design, [
        [FLANGE, joint - 0.03],
        [FLANGE, joint + 0.035],
        [-0.03, height],
      ]),
    };
  }
  const body = tub(kit, design, [
    [-0.02, FLOOR],
    [0, FLOOR + 0.035],
    [0, below - 0.07],
    [FLANGE, below - 0.036],
    [FLANGE, below],
    [-0.035, below],
    [-0.035, FLOOR + 0.06],
  ]);
  const lid = tub(kit, design, [
    [-0.035, above + 0.05],
    [-0.035, above],
    [FLANGE, above],
    [FLANGE, above + 0.034],
    [0, above + 0.066],
    [0, height - 0.03],
    [-0.05, height],
  ]);
  // Pressed bays stiffen the walls; the ends' bays keep the handles inside the outline.
  const bay = (width: number, at: Placement): Piece =>
    kit
      .extrude(rectangle(width, below - FLOOR - 0.17, 0.03), { depth: 0.036 })
      .turn('x', 90)
      .place(at);
  const middle = (below + FLOOR - 0.03) / 2;
  const front = bay(2 * strap - STRAP.width - 0.05, { position: [0, middle, depth / 2], normal: FRONT });
  const end = bay(depth - 2 * design.corner - 0.12, { position: [0.5, middle, 0], normal: RIGHT });
  return { body: body.subtract(front, front.mirror('z'), end, end.mirror('x')), lid };
}

function addFrame(kit: Kit<Slot>, design: Case, add: Kit<Slot>['part']): void {
  const { depth, joint, height, strap, corner } = design;
  const wall = depth / 2;
  const out = wall + STRAP.proud;
  const foot =
    kit.detail > 0
      ? ([
          [wall - 0.16, 0],
          [wall - 0.19, 0.022],
          [0.19 - wall, 0.022],
          [0.16 - wall, 0],
        ] as const)
      : [];
  const half: Vec2[] = [
    [out - 0.035, 0],
    [out, 0.035],
    [out, joint - 0.045],
    [wall - 0.01, joint - 0.045],
    [wall - 0.01, FLOOR + 0.03],
  ];
  const cradle = [...half, ...half.map(([z, y]): Vec2 => [-z, y]).reverse(), ...foot.toReversed()];
  add('straps', trim(section(kit, cradle, STRAP.width).move(strap, 0, 0)), { parent: 'body', mirror: ['x'] });
  const top = height + 0.022;
  const arch: Vec2[] = [
    [wall - 0.01, height - 0.035],
    [wall - 0.01, joint + 0.045],
    [out, joint + 0.045],
    [out, top - 0.055],
    [out - 0.06, top],
  ];
  add(
    'lid-straps',
    trim(section(kit, [...arch, ...arch.map(([z, y]): Vec2 => [-z, y]).reverse()], STRAP.width).move(strap, 0, 0)),
    { parent: 'lid', mirror: ['x'] },
  );

  // Each bumper wraps a clipped corner.
  const wrap = (proud: number, y: number): Vec3[] => {
    const [x, z, cut] = [0.5 + proud, wall + proud, corner + 0.586 * proud];
    return [
      [x, y, wall - corner - 0.045],
      [x, y, z - cut],
      [x - cut, y, z],
      [0.5 - corner - 0.045, y, z],
      [0.5 - corner - 0.045, y, wall - 0.03],
      [0.47, y, wall - corner - 0.045],
    ];
  };
  const bumper = (from: number, to: number): Piece =>
    kit.loft([wrap(0.016, from), wrap(0.016, to)], { faceted: true }).surface('rubber');
  if (kit.detail === 0) return;
  add('bumpers', bumper(FLOOR - 0.012, FLOOR + 0.125), { parent: 'body', mirror: ['x', 'z'] });
  add(
    'lid-bumpers',
    kit
      .loft([wrap(0.014, joint + 0.05), wrap(0.014, height - 0.02), wrap(-0.014, height + 0.01)], { faceted: true })
      .surface('rubber'),
    { parent: 'lid', mirror: ['x', 'z'] },
  );
  add(
    'gasket',
    kit
      .sweep(
        rectangle(1.012, depth + 0.012, corner + 0.004).map(([x, z]): Vec3 => [x, joint, z]),
        { radius: 0.0095, sides: 6, ends: 'loop' },
      )
      .surface('rubber'),
    { parent: 'body' },
  );
}

function addHardware(kit: Kit<Slot>, design: Case, add: Kit<Slot>['part']): void {
  const { depth, joint, strap } = design;
  const out = depth / 2 + STRAP.proud;
  const fine = kit.detail > 0.5;
  // Built as it hangs on the front: x across, y up from the joint, z out from the strap.
  const lever = section(
    kit,
    [
      [0.004, -0.02],
      [0.024, -0.03],
      [0.026, -0.075],
      [0.016, -0.135],
      [0.024, -0.16],
      [0.014, -0.163],
      [-0.003, -0.125],
    ],
    0.044,
  );
  const loop = bail(kit, 0.06, 0.098, 0.0045).move(0, -0.06, 0.016);
  const latch = fine ? kit.group(lever, loop, pin(kit, 0.008, 0.074).move(0, -0.06, 0.016)) : lever;
  add('latches', latch.surface('metal').move(strap, joint, out), { parent: 'body', mirror: ['x'] });
  const keeper = section(
    kit,
    [
      [-0.004, 0.012],
      [0.024, 0.02],
      [0.027, 0.05],
      [0.01, 0.046],
      [0.008, 0.085],
      [-0.004, 0.085],
    ],
    0.04,
  );
  add('keepers', keeper.surface('metal').move(strap, joint, out), { parent: 'lid', mirror: ['x'] });

  const leaf = plate(kit, 0.066, 0.085, 0.008).turn('x', -90);
  add(
    'hinges',
    kit
      .group(leaf.move(0, -0.05, 0.006), pin(kit, 0.015, 0.09))
      .surface('metal')
      .move(strap, joint, -out - 0.006),
    { parent: 'body', mirror: ['x'] },
  );
  add('hinge-leaves', leaf.surface('metal').move(strap, joint + 0.05, -out), { parent: 'lid', mirror: ['x'] });

  const span = Math.min(0.2, depth - 2 * design.corner - 0.2);
  const hanging = bail(kit, span, 0.085, 0.008).turn('x', 160);
  const grip = pin(kit, 0.014, span - 0.05)
    .move(0, 0.085, 0)
    .turn('x', 160)
    .surface('rubber');
  const lugs = [-1, 1].map((side) =>
    kit
      .box(0.036, 0.04, 0.034)
      .buried([0, 0, -1])
      .move((side * span) / 2, 0.004, -0.003),
  );
  const handle = kit.group(kit.group(hanging, ...lugs).surface('metal'), grip);
  add('handles', handle.turn('y', 90).move(0.5 - 0.002, (joint + FLOOR) / 2 + 0.025, 0), {
    parent: 'body',
    mirror: ['x'],
  });
  if (!fine) return;

  const onStrap = (y: number): Placement => ({ position: [strap, y, out], normal: FRONT });
  add('bolts', bolt(kit, 0.012).surface('metal'), {
    parent: 'body',
    copies: [0.075, 0.125].map(onStrap),
    mirror: ['x', 'z'],
  });
  const onTop = [depth / 2 - 0.08, depth / 8].map((z): Placement => ({ position: [strap, design.height + 0.022, z] }));
  add('lid-bolts', bolt(kit, 0.012).surface('metal'), { parent: 'lid', copies: onTop, mirror: ['x', 'z'] });
}

function addMarkings(kit: Kit<Slot>, design: Case, add: Kit<Slot>['part']): void {
  const { depth, joint, height, strap, lidRibs } = design;
  const inner = 2 * strap - STRAP.width;
  const middle = (joint + FLOOR - 0.035) / 2;
  const size = Math.min((inner - 0.2) / CARGO[0].width, (joint - FLOOR - 0.21) / CARGO[0].height);
  const label = plate(kit, CARGO[0].width * size * 0.97, CARGO[0].height * size * 0.97, 0.005)
    .turn('x', 90)
    .decal({ facing: FRONT, up: UP, origin: [0, 0, 0], at: CARGO[design.label].at, scale: 1 / size });
  const bayFloor = depth / 2 - 0.018;
  add('labels', label, {
    parent: 'body',
    copies: [{ position: [-0.045, middle, bayFloor] }, { position: [0, middle, -bayFloor], turn: 180 }],
  });

  const valve = kit
    .lathe(
      [
        [0.03, -0.004],
        [0.03, 0.008],
        [0.019, 0.008],
        [0.019, 0.024],
        [0, 0.027],
      ],
      { sides: kit.count(8, 16) },
    )
    .surface('metal');
  add('valve', valve.place({ position: [inner / 2 - 0.08, middle, bayFloor], normal: FRONT }), { parent: 'body' });

  const band = plate(kit, inner - 0.05, 0.07, 0.004).decal({
    facing: UP,
    up: [0, 0, -1],
    origin: [0, 0, 0],
    at: HAZARD_AT,
  });
  add('hazard-band', band.move(0, height, depth / 2 - 0.105), { parent: 'lid' });
  const pitch = (depth - 0.23) / lidRibs;
  const rib = kit.loft(
    [
      [0, -0.004],
      [0.016, 0.016],
    ].map(([inset, y]) => rectangle(inner - 0.05 - 2 * inset, pitch * 0.78 - inset).map(([x, z]): Vec3 => [x, y, z])),
    { faceted: true },
  );
  const ribs = Array.from(
    { length: lidRibs },
    (_, at): Placement => ({ position: [0, height, 0.07 - depth / 2 + pitch * (at + 0.5)] }),
  );
  add('lid-ribs', rib.buried([0, -1, 0]), { parent: 'lid', copies: ribs });

  const housing = trim(plate(kit, 0.15, 0.044, 0.03, 0.01));
  const lens = plate(kit, 0.11, 0.018, 0.034).surface('lamp');
  add('seal-lamp', kit.group(housing, lens).place({ position: [0, joint + 0.055, depth / 2], normal: FRONT }), {
    parent: 'lid',
  });
}

export const crate = defineArchetype({
  name: 'crate',
  description: 'A pressure-rated transit case with a hinged, latched lid',
  class: 'prop',
  surface: 'hard',
  maskAlpha: MASK_ALPHA,
  parameters: {
    length: { description: 'Its longest side', unit: 'm', min: 0.6, max: 2, default: 1 },
    ...FINISH_PARAMETERS,
  },

  plan({ length, wear, paint }, random) {
    const form = random('form');
    const height = form.between(0.52, 0.68);
    const design: Case = {
      scale: length,
      depth: form.between(0.54, 0.74),
      height,
      joint: height - form.between(0.125, 0.15),
      corner: form.between(0.045, 0.07),
      strap: form.between(0.285, 0.325),
      lidRibs: form.integer(2, 4),
      label: random('label').integer(0, CARGO.length - 1),
    };
    const at = (x: number, y: number, z: number): Vec3 => [x * length, y * length, z * length];
    const out = design.depth / 2 + STRAP.proud;
    return {
      design,
      ...pickFinish({ wear, paint }, random),
      pivots: { lid: { position: at(0, design.joint, -out - 0.006), axis: [-1, 0, 0] } },
      anchors: {
        Open: { position: at(0, design.joint, out), forward: FRONT },
        Loot: { position: at(0, design.joint / 2, 0) },
      },
      sockets: { stack: { position: at(0, height + 0.022, 0), forward: UP, type: 'stack' } },
      collision: {
        ignore: ['latches', 'keepers', 'hinges', 'hinge-leaves', 'handles', 'valve', 'seal-lamp', 'gasket'],
      },
    };
  },

  surfaces: (plan) => finishSurfaces(plan),

  emit({ design }, kit) {
    const { scale } = design;
    const add: Kit<Slot>['part'] = (name, shape, { copies, ...options } = {}) => {
      const scaled = copies?.map(
        ({ position: [x, y, z], ...rest }): Placement => ({ ...rest, position: [x * scale, y * scale, z * scale] }),
      );
      kit.part(name, shape.scale(scale), { ...options, copies: scaled });
    };
    const { body, lid } = shells(kit, design);
    add('body', body);
    add('lid', lid, { parent: 'body', pivot: 'lid' });
    addFrame(kit, design, add);
    if (kit.detail === 0) return;
    addHardware(kit, design, add);
    addMarkings(kit, design, add);
  },
});
