// The tail cone, the shroud on its struts, and the propeller. All are built about +Y, which is then laid aft.
import { mix, power, radians, shares, TAU, type Vec2, type Vec3, vec } from '../../src/authoring/index.js';
import type { Dimensions } from './dimensions.js';
import {
  about,
  brassLathe,
  cap,
  foil,
  glowing,
  type LatheProfile,
  type Piece,
  ringSector,
  type SubmarineKit,
  sector,
  signedPower,
  stepsFor,
} from './forms.js';
import type { HullForm } from './hull-form.js';
import { SHEET } from './ornament.js';
import type { Style } from './style.js';

const QUARTERS = 4;

const FINIALS: Readonly<Record<Style['finial'], LatheProfile>> = {
  spire: {
    y: [-0.015, 0.008, 0.024, 0.06, 0.076, 0.092, 0.118, 0.185],
    radius: [0.05, 0.046, 0.018, 0.011, 0.024, 0.011, 0.028, 0],
  },
  orb: {
    y: [-0.015, 0.008, 0.024, 0.06, 0.074, 0.105, 0.136, 0.15, 0.185],
    radius: [0.05, 0.046, 0.018, 0.012, 0.03, 0.042, 0.028, 0.009, 0],
  },
  urn: {
    y: [-0.015, 0.008, 0.03, 0.06, 0.105, 0.118, 0.14, 0.165, 0.185],
    radius: [0.05, 0.046, 0.013, 0.032, 0.046, 0.028, 0.01, 0.016, 0],
  },
};

function addCone(kit: SubmarineKit, { cone }: Dimensions, form: HullForm): void {
  const { radius } = form.ring(1);
  const options = { parent: 'hull', copies: about(cone.base, vec.BACK, QUARTERS) };
  const steps = stepsFor(kit, radius);
  const radiusAt = (share: number): number => mix(radius, cone.endRadius, share * (1.45 - 0.45 * share));
  const profile = (share: number): Vec2 => [radiusAt(share), share * cone.length];
  kit.part('tail-cone', sector(kit, { of: QUARTERS, steps, rows: kit.count(2, 8), profile }), options);
  const collars = [ringSector(kit, QUARTERS, profile(0), 0.024), ringSector(kit, QUARTERS, profile(0.99), 0.02)];
  if (!kit.isFar) collars.push(ringSector(kit, QUARTERS, profile(0.11), 0.009, steps));
  kit.part('tail-collars', collars, options);
}

function addShroud(kit: SubmarineKit, { shroud, cone }: Dimensions, style: Style): void {
  const { centre, radius, width, depth, exponent } = shroud;
  const options = { parent: 'tail-cone', copies: about(centre, vec.BACK, QUARTERS) };
  const steps = stepsFor(kit, radius * 1.1);
  const profile = (share: number): Vec2 => [
    radius - (width / 2) * signedPower(Math.cos(share * TAU), exponent),
    (-depth / 2) * signedPower(Math.sin(share * TAU), exponent),
  ];
  const ring = sector(kit, { of: QUARTERS, steps, rows: kit.isFar ? 6 : 8 * kit.count(1, 3), profile });
  // The kit has measured it, from the middle of its inner face. The frieze runs along the middle of the outer one.
  const far = { u: 0, v: 0 };
  ring.each(({ u, v }) => {
    far.u = Math.max(far.u, u);
    far.v = Math.max(far.v, v);
  });
  const gilded = ring.each((vertex) => {
    vertex.u = SHEET.shroud[0] + (vertex.u / far.u) * SHEET.shroudLength;
    vertex.v += SHEET.shroud[1] - far.v / 2;
  });
  kit.part('shroud', gilded, options);
  if (!kit.isFar) {
    const lines = [3 / 8, 5 / 8].map((share) => ringSector(kit, QUARTERS, profile(share), 0.009, steps));
    kit.part('shroud-lines', lines, { ...options, parent: 'shroud' });
  }
  const crest = kit.isFar ? { y: [-0.02, 0.185], radius: [0.035, 0] } : FINIALS[style.finial];
  kit.part('crest', brassLathe(kit, crest).move(...vec.along(centre, vec.UP, radius + width / 2)), {
    parent: 'shroud',
  });

  const sections = [
    { out: cone.endRadius * 0.8, y: -0.12, chord: 0.1 },
    { out: radius - width / 4, y: -0.04, chord: 0.062 },
  ].map(({ out, y, chord }) => foil(kit, chord, 0.026).map(([aft, across]): Vec3 => [out, y + aft, across]));
  kit.part('struts', kit.loft(sections, { open: true }).surface('brass'), {
    parent: 'shroud',
    copies: about(centre, vec.BACK, QUARTERS, 45),
  });
}

/** Along +X, from inside the hub to inside the halo. */
function blade(
  kit: SubmarineKit,
  { propeller: { radius, halo, hub, chord, pitch } }: Dimensions,
  { skew }: Style,
): Piece {
  const sections = shares(kit.count(3, 14)).map((even) => {
    const share = mix(even, Math.sin((even * Math.PI) / 2), 0.6);
    const out = mix(hub * 0.8, radius, share);
    const width = mix(0.045, 0.014, share) + (chord - 0.028) * power(Math.sin(Math.PI * power(share, 1.25)), 0.8);
    const angle = radians(mix(pitch[0], pitch[1], share));
    const trail = (skew * share * share) / halo;
    return foil(kit, width, mix(0.024, 0.008, share)).map(([x, y]): Vec3 => {
      const side = x * Math.cos(angle) - y * Math.sin(angle);
      return [
        out * Math.cos(trail) - side * Math.sin(trail),
        x * Math.sin(angle) + y * Math.cos(angle),
        out * Math.sin(trail) + side * Math.cos(trail),
      ];
    });
  });
  return kit.loft(sections, { open: true }).mirror('z').surface('brass');
}

function addPropeller(kit: SubmarineKit, table: Dimensions, style: Style): void {
  const { centre, blades, halo, hub, spike } = table.propeller;
  const place = { position: centre, normal: vec.BACK };
  const boss = kit.isFar
    ? { y: [-0.11, 0, 0.14, spike], radius: [0.09, hub, 0.05, 0] }
    : { y: [-0.115, -0.07, 0, 0.06, 0.095, 0.108, 0.112], radius: [0.08, 0.104, hub, 0.1, 0.072, 0.078, 0.04] };
  kit.part('hub', brassLathe(kit, boss).place(place), { parent: 'tail-cone', pivot: 'propeller' });
  // From near by the blades share one mesh. Further off, the draws would cost more than the memory saves.
  kit.part('blades', blade(kit, table, style), {
    parent: 'hub',
    copies: about(centre, vec.BACK, blades),
    shareMesh: kit.isNear,
  });
  kit.part('halo', ringSector(kit, blades, [halo, 0], 0.016), {
    parent: 'hub',
    copies: about(centre, vec.BACK, blades),
  });
  if (kit.isFar) return;
  kit.part(
    'stern-lamp',
    glowing(cap(kit, 0.062, 0.075), 0.06, 0.06)
      .move(0, 0.105, 0)
      .place(place),
    { parent: 'hub' },
  );
  const point = {
    y: [0.16, 0.182, 0.2, 0.26, 0.28, 0.3, 0.335, spike],
    radius: [0.03, 0.036, 0.018, 0.012, 0.024, 0.011, 0.022, 0],
  };
  kit.part('spike', brassLathe(kit, point).place(place), { parent: 'hub' });
}

export function addStern(kit: SubmarineKit, table: Dimensions, form: HullForm, style: Style): void {
  addCone(kit, table, form);
  addShroud(kit, table, style);
  addPropeller(kit, table, style);
}
