import { vec3 } from 'gl-matrix';
import { describe, expect, test } from 'vitest';
import { HullForm, onRing } from '../../archetypes/submarine/hull-form.js';
import { SHEET } from '../../archetypes/submarine/ornament.js';
import { submarine } from '../../archetypes/submarine/submarine.js';
import {
  boundaryOf,
  emitted,
  hit,
  kitAt,
  looseParts,
  planOf,
  sharpestFold,
  signedVolume,
} from '../archetypes/submarine-support.js';

const parts = emitted(1);
const pointsOf = (name) => parts[name].flatMap(({ points }) => points);
const range = (values) => [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
const near = (values, digits = 3) => values.map((value) => expect.closeTo(value, digits));
const distinct = (values) => new Set(values.map((value) => String(value))).size;
const rounded = (point) => point.map((along) => Math.round(along * 1e5) + 0).join();
const fromSternAxis = ([x, y]) => vec3.length([x, y - 0.075, 0]);

const TILT = (24 * Math.PI) / 180;
const COLLAR_NORMAL = [0, Math.sin(TILT), Math.cos(TILT)];
const DOME_CENTRE = [0, 0.02, 0.92];
const RIM_CENTRE = vec3.scaleAndAdd([0, 0, 0], DOME_CENTRE, COLLAR_NORMAL, -0.14);
const RIM_RADIUS = Math.sqrt(1 - 0.14 * 0.14);
const aheadOfCollar = (point) => vec3.dot(vec3.sub([0, 0, 0], point, RIM_CENTRE), COLLAR_NORMAL);

const cornersOf = (triangles) =>
  triangles.flatMap(({ points, uvs }) => uvs().map((uv, at) => ({ point: points[at], uv })));
const skinCorners = cornersOf(parts.hull);
const [firstV, lastV] = range(skinCorners.map(({ uv }) => uv[1]));
const rows = new Map(skinCorners.map(({ uv }) => [uv[1], []]));
for (const { point, uv } of skinCorners) rows.get(uv[1]).push(point);
const ringAt = (v) => rows.get(v);

describe('the specified figures', () => {
  test('the collar and the first ring lie in the tilted plane, on the rim of the dome', () => {
    expect(range(ringAt(firstV).map(aheadOfCollar))).toEqual(near([0, 0], 5));
    expect(range(ringAt(firstV).map((point) => vec3.distance(point, RIM_CENTRE)))).toEqual(near([0.995, 0.995], 5));
    const fromRim = (point) => {
      const [out, ahead] = [vec3.distance(point, RIM_CENTRE), aheadOfCollar(point)];
      return vec3.length([Math.sqrt(out * out - ahead * ahead) - RIM_RADIUS, ahead, 0]);
    };
    expect(range(pointsOf('collar').map(fromRim))).toEqual(near([0.042, 0.042], 5));
    expect(range(pointsOf('dome').map((point) => vec3.distance(point, DOME_CENTRE)))[1]).toBeCloseTo(1, 5);
    expect(range(pointsOf('dome').map(aheadOfCollar))[0]).toBeCloseTo(0, 5);
    expect(parts.rivets).toHaveLength(30 * emitted(1, { copies: false }).rivets.length);
  });

  test('the hull has its radii and its heights, and its rings right themselves by t = 0.34', () => {
    const form = new HullForm(planOf().table);
    const read = (key, ts) => ts.map((t) => form.ringAt(t)[key]);
    expect(read('radius', [0, 0.07, 0.25, 0.42, 0.6, 0.78, 0.92, 1])).toEqual(
      near([0.995, 1.014, 1.006, 0.958, 0.845, 0.645, 0.43, 0.3], 6),
    );
    expect(read('y', [0, 0.18, 0.5, 0.8, 1])).toEqual(near([RIM_CENTRE[1], 0.012, -0.012, 0.02, 0.075], 6));
    expect(read('tilt', [0, 0.17, 0.34, 1])).toEqual(near([TILT, TILT / 2, 0, 0], 6));
    expect(range(pointsOf('hull').map(([x]) => x))).toEqual(near([-1.015, 1.015], 2));
    expect(range(ringAt(lastV).map(fromSternAxis))).toEqual(near([0.3, 0.3], 5));
    expect(range(ringAt(lastV).map(([, , z]) => z))).toEqual(near([-1.3, -1.3], 5));
  });

  test('the hull is 56 rings of 128 at quality 1', () => {
    const rings = [...new Set(skinCorners.filter(({ point }) => Math.abs(point[0]) < 1e-6).map(({ uv }) => uv[1]))];
    expect(rings).toHaveLength(56);
    const pastTheWindows = (v) => Math.abs((v - firstV) / (lastV - firstV) - 0.205) > 0.145;
    const sizes = rings.filter(pastTheWindows).map((v) => distinct(ringAt(v).map(rounded)));
    expect(sizes).toEqual(new Array(40).fill(128));
  });

  test('the shroud and the propeller', () => {
    expect(range(pointsOf('shroud').map(fromSternAxis))).toEqual(near([0.8 - 0.145 / 2, 0.8 + 0.145 / 2], 5));
    expect(range(pointsOf('shroud').map(([, , z]) => z))).toEqual(near([-1.76 - 0.13, -1.76 + 0.13], 5));
    expect(parts.blades).toHaveLength(8 * emitted(1, { copies: false }).blades.length);
    expect(range(pointsOf('blades').map(fromSternAxis))[1]).toBeCloseTo(0.62, 3);
    expect(range(pointsOf('spike').map(([, , z]) => z))[0]).toBeCloseTo(-2.3, 5);
  });

  test('other seeds change the ornament and the fittings, and no dimension', () => {
    const plans = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10].map((seed) => planOf({ seed }));
    expect(distinct(plans.map(({ table }) => JSON.stringify(table)))).toBe(1);
    expect(distinct(plans.map(({ facts }) => JSON.stringify(facts)))).toBe(10);
    expect(plans[0].facts).toMatchObject({ sprays: 'ferns', enamel: 'none', ribs: 6 });
  });
});

describe('the ways that it could go wrong', () => {
  // LOD0 is never collapsed.
  test.each([9, 10])('the heaviest fittings, with %s blades, fit the budget as they are emitted', (blades) => {
    const plan = planOf({ set: { tail: 1.8, span: 1.6, shroud: 0.9, blades } });
    const style = { ...plan.style, ribs: 8, spokes: 8, spearhead: 'trident', vent: 'periscope', finial: 'orb' };
    const heavy = [];
    submarine.emit({ ...plan, style }, kitAt(1, heavy));
    const drawn = heavy.reduce((sum, { mesh, matrices }) => sum + (mesh.indices.length / 3) * (1 + matrices.length), 0);
    expect(drawn).toBeLessThanOrEqual(80000);
  });

  test('no part is inside out: only the lining and the walls of the windows look inward', () => {
    const originals = emitted(0.55, { copies: false });
    const inward = Object.keys(originals).filter((name) => signedVolume(originals[name]) < 0);
    expect(inward).toEqual(['lining', 'window-wall']);
    const against = parts.hull.filter(({ normal, given }) => given().some((each) => vec3.dot(normal, each) < 0.98));
    expect(against).toHaveLength(0);
  });

  test.each(['cage-ribs', 'window-frame', 'window-echo', 'chair-piping', 'deck-rim', 'step-trim'])(
    'the sweep of %s never twists or folds',
    (name) => expect(sharpestFold(parts[name])).toBeLessThan(66),
  );

  test('ornament stays put when the tessellation changes', () => {
    const levels = [0.3, 0.55].map((detail) => emitted(detail));
    const coordinatesAt = (triangles, from) => hit(triangles, from, [-1, 0, 0]).uv;
    for (const [name, y, z] of [
      ['hull', -0.33, 0.14],
      ['hull', -0.6, 0.5],
      ['hull', 0.45, -0.45],
      ['hull', 0.2, -1.05],
      ['shroud', 0.4, -1.74],
    ]) {
      const wanted = coordinatesAt(parts[name], [2, y, z]);
      for (const level of levels) expect(coordinatesAt(level[name], [2, y, z])).toEqual(near(wanted, 2));
    }
  });

  test("the hull's v is distance along its plan, and not a count of rings", () => {
    const rings = [
      ...new Set(skinCorners.filter(({ point }) => Math.abs(point[0]) < 1e-6).map(({ uv }) => uv[1])),
    ].sort((a, b) => a - b);
    const flanks = rings.map((v) => ringAt(v).reduce((a, b) => (b[0] > a[0] ? b : a)));
    const errors = flanks.slice(1).map(([x, y, z], at) => {
      const [lastX, lastY, lastZ] = flanks[at];
      return vec3.length([x - lastX, 0, z - lastZ]) + Math.abs(y - lastY) - (rings[at + 1] - rings[at]);
    });
    expect(range(errors)).toEqual(near([0, 0]));
  });

  test.each([0, 0.55, 1])('opening, wall, glass and frame share one outline at detail %s', (detail) => {
    const level = emitted(detail, { copies: false });
    const rimOf = (name) => boundaryOf(level[name]);
    const keysOf = (points) => [...new Set(points.map(rounded))].sort();
    const wall = keysOf(rimOf('window-wall'));
    const shared = (name) => rimOf(name).filter((point) => wall.includes(rounded(point)));
    const opening = shared('hull');
    expect(keysOf([...opening, ...shared('lining')])).toEqual(wall);
    expect(keysOf(opening)).toHaveLength(keysOf(shared('lining')).length);
    const glass = keysOf(level['window-glass'].flatMap(({ points }) => points));
    expect(keysOf(opening).filter((key) => !glass.includes(key))).toEqual([]);
    const frame = level['window-frame'].flatMap(({ points }) => points);
    // Each corner of the opening, moved 6% further from the window's centre, is the middle of a ring of the frame.
    const form = new HullForm(planOf().table);
    const corners = cornersOf(level.hull);
    const radii = opening.map((point) => {
      const [across, aft] = corners.find((corner) => corner.point === point).uv;
      const [u, v] = [0.5 - (across - SHEET.hull[0]) / (2 * Math.PI), (aft - SHEET.hull[1]) / form.length];
      const middle = onRing(form.ring(0.205 + 1.06 * (v - 0.205)), 0.345 + 1.06 * (u - 0.345), -0.004);
      return range(frame.map((other) => vec3.distance(middle, other)))[0];
    });
    expect(range(radii)).toEqual(near([0.017, 0.017], 2));
  });

  test('from the cabin, every way ends on the front of a wall or at glass', () => {
    const shell = ['hull', 'lining', 'window-wall', 'window-glass', 'collar', 'sill', 'dome'];
    const level = emitted(0.55);
    const triangles = shell.flatMap((name) => level[name]);
    const met = Array.from({ length: 200 }, (_, ray) => {
      const up = 1 - (2 * ray + 1) / 200;
      const way = [Math.cos(ray * 2.4) * Math.sqrt(1 - up * up), up, Math.sin(ray * 2.4) * Math.sqrt(1 - up * up)];
      const { triangle } = hit(triangles, [0, 0.25, 0.4], way);
      return vec3.dot(triangle.normal, way) < 0 ? triangle.part : 'a back face';
    });
    expect(met).toEqual(expect.arrayContaining(['lining', 'window-glass', 'dome']));
    expect(met.filter((name) => name === 'hull' || name === 'a back face')).toEqual([]);
  });

  test.each([
    {},
    { seed: 2, set: { tail: 1.8, span: 1.6, shroud: 0.9, blades: 10 } },
    { seed: 3, set: { span: 1.15, shroud: 0.65, blades: 3 } },
  ])('every piece cuts into another, with %j', (recipe) => {
    expect(looseParts(emitted(0.55, recipe))).toEqual([]);
  });

  test.each(['fins', 'lower-fins'])('the whole root of the %s lies inside the hull', (name) => {
    const root = boundaryOf(parts[name]).filter((point) => fromSternAxis(point) < 0.92);
    expect(root.length).toBeGreaterThan(30);
    const aft = parts.hull.filter(({ points }) => points[0][2] < -0.3);
    const outside = root.filter(([x, y, z]) => !hit(aft, [x, y, z], [x, y - 0.04, 0]));
    expect(outside).toEqual([]);
  });
});
