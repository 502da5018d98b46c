// What has settled on a wreck. Each kind is built once, standing on the origin, and its copies share their paint.

import {
  circle,
  hypot,
  mix,
  noise,
  ringAt,
  shares,
  smoothstep,
  TAU,
  times,
  type Vec2,
  type Vec3,
  vec,
} from '../../../../src/authoring/index.js';
import type { Piece } from '../../finish.js';
import type { HardKit } from '../../forms.js';
import { pointsOf } from '../hardware.js';
import { graded } from '../quality.js';
import { living, silted } from './decay.js';
import { type Face, thickSheet } from './sheet.js';

/** Three tubes of unequal height that lean apart, 0.6 m tall. */
export function sponges(kit: HardKit): Piece {
  const tubes = [0.56, 0.4, 0.27].slice(0, kit.isFar ? 2 : 3).map((height, at) => {
    const radius = 0.04 + 0.075 * height;
    const wall = [
      0,
      -0.14,
      0.55,
      -0.1,
      0.66,
      0.15 * height,
      0.98,
      0.45 * height,
      1.05,
      0.75 * height,
      0.95,
      height - 0.4 * radius,
    ];
    const mouth = [
      0.8,
      height - 0.1 * radius,
      0.62,
      height - 0.08 * radius,
      0.48,
      height - 0.3 * radius,
      0,
      0.6 * height,
    ];
    const profile = pointsOf(
      ...(kit.isNear ? [...wall, ...mouth] : [0, -0.14, 1, 0.6 * height, 0.9, height, 0, height]),
    );
    const sides = kit.byTier(3, 5, graded(kit, 8, 10), 20);
    const tube = kit.sheet(
      profile.map(([out, y]) => ringAt(circle(out * radius, sides).toReversed(), y)),
      { wrap: true },
    );
    return tube
      .each((vertex) => {
        const lump = 1 + 0.5 * noise(vertex.x * 7 + at, vertex.y * 7, vertex.z * 7);
        vertex.red = 0.8 * smoothstep(0.8 * height, height, vertex.y);
        vertex.z *= lump;
        vertex.x = vertex.x * lump - 0.3 * Number(at > 0) * vertex.y * vertex.y;
      })
      .turn('z', at ? -26 : 4)
      .move(at ? 0.08 : 0, 0, 0)
      .turn('y', 137 * at);
  });
  return living(kit.group(...tubes), 'sponge');
}

/** Icicles of rust, which hang in a row along X from the origin. */
export function rusticles(kit: HardKit): Piece {
  const drips = [0.14, 0.34, 0.21].map((length, at) => {
    const radius = 0.011 + 0.025 * length;
    const stations = shares(kit.tier === 'source' ? 14 : 3);
    const path = stations.map((down): Vec3 => [0.016 * down * Math.sin(7 * down + at), -(length + 0.05) * down, 0]);
    const radii = stations.map(
      (down) => radius * Math.min(1, 0.6 + 3 * down, 6 * (1 - down)) * (1 - 0.4 * down + 0.3 * Math.sin(23 * down)),
    );
    return kit
      .sweep(path, { radius: radii, sides: kit.tier === 'source' ? 12 : 7, ends: 'open' })
      .move([-0.11, 0, 0.035][at], 0, 0);
  });
  return living(kit.group(...drips), 'rusticle');
}

/** A colony about 0.25 m across. */
export function barnacles(kit: HardKit): Piece {
  const shells = times(graded(kit, 6, 9), (at) => {
    const radius = 0.042 - 0.0028 * at;
    const cone = pointsOf(0, -2.6, 1.4, -0.4, 0.56, 0.7, 0.4, 0.76, 0, 0.55).map(([out, y]) =>
      ringAt(circle(out * radius, kit.tier === 'source' ? 14 : 7).toReversed(), y * radius),
    );
    return kit
      .sheet(cone, { wrap: true })
      .each((vertex) => {
        vertex.green = smoothstep(0.45 * radius, 0.3 * radius, hypot(vertex.x, vertex.z));
        vertex.red = smoothstep(0, 0.8 * radius, vertex.y) * (1 - vertex.green);
      })
      .move(...vec.polar(2.4 * at, 0.044 * Math.sqrt(at)));
  });
  return living(kit.group(...shells), 'shell');
}

/** Wavy plates of coral in tiers, which stand out level from a wall behind the origin. */
export function shelves(kit: HardKit): Piece {
  const tiers = [0.17, 0.13, 0.1].slice(0, kit.isFar ? 1 : 3).map((radius, tier) => {
    const ridges = shares(kit.tier === 'source' ? 16 : 1).map(
      (share, at): Vec2 => [0.8 * (1 - share), 0.06 * (1 - share) + (share < 1 ? 0.022 * (at % 2) : 0)],
    );
    const profile = [...pointsOf(0, -0.4, 0.95, -0.055, 1, 0, 0.97, 0.055), ...ridges];
    const sides = kit.byTier(5, 7, graded(kit, 16, 24), 48);
    const rings = profile.map(([out, y]) =>
      times(sides, (at): Vec3 => {
        const angle = (-TAU * at) / sides;
        const lobe = 1 + 0.13 * Math.sin(3 * angle + tier) + 0.04 * Math.sin(5 * angle);
        return vec.polar(angle, out * radius * lobe, radius * (y + 0.06 * out * out * Math.sin(3 * angle + 2 * tier)));
      }),
    );
    return kit
      .sheet(rings, { wrap: true })
      .each((vertex) => {
        const out = hypot(vertex.x, vertex.z) / radius;
        vertex.red = 0.8 * smoothstep(0.75, 1, out);
        vertex.green = kit.tier === 'source' ? 0.72 - 0.25 * out + 0.16 * Math.sin(24 * out) : 0.5;
      })
      .move([0, 0.145, -0.1][tier], [0, -0.13, 0.11][tier], 0.25 * radius);
  });
  return living(kit.group(...tiers), 'shelf');
}

const ribbon = (kit: HardKit, face: Face, rows: number): Piece =>
  thickSheet(kit, {
    columns: 1,
    rows,
    thickness: 0.007,
    face,
    mark(vertex, _, t) {
      vertex.red = 0.7 * t;
    },
  });

/** A tuft of ribbons that one current combs toward +X. */
export function weed(kit: HardKit): Piece {
  const blades = [1.1, 0.8, 0.62, 0.95].map((length, at) => {
    const face: Face = (s, t) => {
      const width = (s - 0.5) * (0.012 + 0.062 * Math.sin(Math.PI * (0.1 + 0.89 * t)));
      const twist = 1.3 * at + 0.5 * t;
      const [x, , z] = vec.polar(2.4 * at, 0.035 + 0.2 * t * length);
      return [
        x + 0.4 * t * t * length + 0.045 * t * Math.sin(7 * t + 2 * at) + width * Math.cos(twist),
        t * length * (1 - 0.15 * t) - 0.1,
        z + width * Math.sin(twist),
      ];
    };
    return ribbon(kit, face, kit.byTier(2, 3, graded(kit, 6, 7), 16));
  });
  return living(kit.group(...blades), 'weed');
}

/** A ribbon that hangs from the origin, and trails toward +X. */
export function streamer(kit: HardKit): Piece {
  const face: Face = (s, t) => {
    const width = (s - 0.5) * (0.012 + 0.075 * Math.sin(Math.PI * (0.1 + 0.89 * t)));
    const twist = 0.7 + 0.5 * t;
    return [
      0.02 + 0.22 * t * t + 0.03 * t * Math.sin(6 * t) + width * Math.cos(twist),
      0.02 - 0.7 * t,
      width * Math.sin(twist),
    ];
  };
  return living(ribbon(kit, face, kit.byTier(2, 3, 5, 16)), 'weed');
}

/** The right half of a bank of silt along Z, whose skirts lie under y = 0. */
export function drift(kit: HardKit, [width, height, length]: Vec3): Piece {
  const sides = kit.byTier(3, 4, graded(kit, 5, 9), 16);
  const top = shares(kit.byTier(2, 2, graded(kit, 3, 5), 12)).map(
    (share): Vec2 => [1 - share, mix(-0.03, 1, smoothstep(-0.05, 1.05, share))],
  );
  const profile: Vec2[] = [...pointsOf(0, -0.4, 1, -0.22, 1.03, -0.16, 1.03, -0.09), ...top];
  const rings = profile.map(([out, y]) =>
    shares(sides).map((share): Vec3 => {
      const [x, z] = [out * Math.sin(Math.PI * share), out * Math.cos(Math.PI * share)];
      const swell = 1 + 0.35 * noise(1.3 * x, 1.9 * z, 0.5);
      return [(x * width * swell) / 2, y * height * (y > 0 ? swell : 1), (z * length) / 2];
    }),
  );
  return silted(kit.sheet(rings));
}
