// Fades, instances and the profile's count of draws, in Chromium. They use the viewer's packages and page.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { inspect, profile } from '../../src/index.js';

const SIDE = 64;
const differing = (a, b) => a.filter((pixel, at) => pixel !== b[at]).length;

export function levelTests(out, pageOf) {
  const levelsOf = (id) => inspect(join(out, `GEN_${id}`)).levels;
  const staged = (name, ...args) => pageOf().evaluate(([name, args]) => window.stage[name](...args), [name, args]);

  beforeAll(() => {
    const source = readFileSync(new URL('stage.mjs', import.meta.url), 'utf8');
    const names = [...source.matchAll(/^export async function (\w+)/gm)].map(([, name]) => name);
    return pageOf().evaluate(`(async () => { ${source.replace(/^export /gm, '')}; window.stage = { ${names} }; })()`);
  });

  test.each([
    ['crate_baked', 0],
    ['coral', 2],
    ['puppet_1', 3],
  ])('half way through a fade, each pixel of %s is its level %i or the next, by turns', async (id, level) => {
    const [before, middle, after] = await staged('fade', id, level);
    expect(differing(before.pixels, after.pixels)).toBeGreaterThan(40);
    const woven = before.pixels.map((pixel, at) => ((at + Math.floor(at / SIDE)) % 2 ? pixel : after.pixels[at]));
    expect(differing(middle.pixels, woven)).toBe(0);
    expect(middle.calls).toBe(before.calls + after.calls);
  });

  test.each([
    ['coral', 1, false],
    ['crate_baked', 0, true],
  ])('an instance of %s sways and fades from level %i as the asset does; mirrored: %s', async (id, level, mirrored) => {
    const plain = await staged('fade', id, level, { mirrored });
    const instanced = await staged('fade', id, level, { mirrored, instanced: true });
    for (const [at, { pixels, calls }] of instanced.entries()) {
      // The matrices are multiplied in another order, which may move a channel by one.
      const green = (pixel) => (pixel >> 8) & 255;
      expect(pixels.filter((pixel, k) => Math.abs(green(pixel) - green(plain[at].pixels[k])) > 4).length).toBeLessThan(
        4,
      );
      expect(calls).toBe(plain[at].calls);
    }
  });

  test.each([false, true])(
    'a shadow fades with its level, though it is out of view; instanced: %s',
    async (instanced) => {
      const [before, middle, after] = await staged('shadows', 'crate_baked', 3, instanced);
      expect(before.dark).toBeGreaterThan(20);
      expect(middle.dark / before.dark).toBeCloseTo(0.5, 1);
      expect([before.calls, after.calls, after.dark]).toEqual([1 + levelsOf('crate_baked')[3].draws, 1, 0]);
    },
  );

  test.each([[[0.1, 1, 0.2]], [[-2, 0.7, 1]]])(
    'seen from %j, an impostor is like LOD0, instanced or not, and from above more so than the cards',
    async (way) => {
      const [plain, instanced, cards] = await staged('impostor', 'coral', way);
      // From the side, fitted cards do as well.
      expect(plain).toBeLessThan(way[1] === 1 ? Math.min(0.25, cards) : 0.25);
      expect(instanced).toBeCloseTo(plain, 2);
    },
  );

  test("a fan's net keeps its coverage where it is 20 px tall", async () => {
    const [near, far] = await staged('redsFromAfar', 'fan');
    expect(Math.abs(far / near - 1)).toBeLessThan(0.25);
  });

  test('with several samples, an impostor has soft edges, as a mesh has, and as much colour', async () => {
    const [many, one] = await staged('sampled', 'coral', 3);
    expect(many.touched).toBeGreaterThan(1.15 * one.touched);
    expect(Math.abs(many.red / one.red - 1)).toBeLessThan(0.25);
    expect(many.isOpaque).toBe(true);
  });

  test('each instance of a vertex animation keeps a phase of its own', async () => {
    const { plain, first, third } = await staged('swimmers', 'fish_vat');
    expect(differing(third[0], third[1])).toBe(0);
    expect(differing(third[0], first)).toBeGreaterThan(10 + 3 * differing(plain, first));
  });

  test("a switch goes by the asset's size on the screen, and fades unless the clock stands or the camera cuts", async () => {
    const [{ distance, hysteresis, screenCoverage }] = levelsOf('crate_baked');
    const [near, far] = [distance - 0.51 * hysteresis, distance + 0.51 * hysteresis];
    const { boundsMin, boundsMax } = inspect(join(out, 'GEN_crate_baked'));
    const size = Math.sqrt(boundsMax.reduce((sum, most, k) => sum + (most - boundsMin[k]) * (most - boundsMin[k]), 0));
    const height = size / screenCoverage;
    const moves = [
      [{ metres: distance }, '0'],
      [{ metres: far }, '1 fading'],
      [{ metres: distance, eye: 'mirror', seconds: 0 }, '0'],
      [{ metres: distance }, '1 fading'],
      [{ metres: distance, seconds: 0.11 }, '1'],
      [{ metres: near, seconds: 0 }, '0'],
      [{ metres: 1e5 }, '4'],
      [{ metres: far, fov: 20 }, '0'],
      [{ metres: 1e5 }, '4'],
      [{ metres: far, scale: 2 }, '0'],
      [{ metres: 1, height: (height * far) / distance }, '1'],
      [{ metres: 1e5, height }, '0'],
    ];
    expect(
      await staged(
        'walk',
        'crate_baked',
        moves.map(([move]) => move),
      ),
    ).toEqual(moves.map(([, shown]) => shown));
  });

  test('a ray finds the placement, and what cannot be instanced is refused', async () => {
    expect(await staged('handling', 'crate_baked', 'fish_skin')).toEqual({
      hit: 1,
      refusals: [/has a skin.*animation=vat/, /index 2 is outside/, /mirrored/].map((text) =>
        expect.stringMatching(text),
      ),
    });
  });

  test.each([
    ['no glass', ['crate_baked', 'coral']],
    ['glass and a skin', ['crate_baked', 'puppet_1']],
  ])("profile counts three's own draws, with instancing and without, in a scene with %s", async (_, ids) => {
    const instances = [1, 2, 3, 5];
    const { scene } = await profile(
      ids.map((id) => join(out, `GEN_${id}`)),
      { instances },
    );
    const [instanced, plain] = [
      await staged('crowd', ids, instances, true),
      await staged('crowd', ids, instances, false),
    ];
    expect([instanced.calls, plain.calls]).toEqual([scene.draws, scene.drawsWithoutInstancing]);
    expect(scene.draws).toBeLessThan(scene.drawsWithoutInstancing);
    expect(scene.refractionDraws > 0).toBe(ids.includes('puppet_1'));
    if (!scene.refractionDraws) expect([instanced.triangles, plain.triangles]).toEqual(Array(2).fill(scene.triangles));
  });
}
