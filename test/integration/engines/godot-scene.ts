// A scene, played in Godot by dive.gd.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { decodePng } from '../../../src/formats/png.js';
import { COMPACT } from '../../../src/lane/compact.js';
import { profileRoute } from '../../../src/profile/route.js';
import { expectClose } from './batch.js';
import { DECK, SCENE } from './scene.js';

const firstOf = (id) => SCENE.placements.find(({ asset }) => asset === id).position;

/** Adds a chest to the user's scene, as they would. */
export function prepareDive(project) {
  const path = join(project, 'meshkiln/SCN_cove/SCN_cove.tscn');
  const chest =
    '[ext_resource type="PackedScene" path="res://meshkiln/GEN_baked_rock/GEN_baked_rock.meshkiln" id="chest"]';
  const text = readFileSync(path, 'utf8').replace('[node', `${chest}\n[node`);
  writeFileSync(path, `${text}[node name="Chest" parent="." instance=ExtResource("chest")]\n`);
  const spots = [[6, 0, 6], firstOf('baked_rock'), firstOf('coral'), firstOf('door')];
  writeFileSync(join(project, 'spots.json'), JSON.stringify(spots));
}

export function diveTests(folder, packages) {
  const read = (name) => readFileSync(join(folder, 'godot', name));
  let found;
  beforeAll(() => {
    found = JSON.parse(read('dive.json'));
  });

  test("is the main scene, where a diver flies the route, and the user's own asset is under its water", () => {
    expect(found.children).toEqual(['SCN_cove', 'Diver', 'Chest']);
    expectClose(found.diver, [...SCENE.route[1].position, SCENE.fieldOfView, SCENE.reach], 1e-3, 'the diver');
    expectClose(found.chestCurrent, SCENE.water.current, 1e-5, 'the current');
  });

  test('draws what its profile says', async () => {
    const { profile } = await profileRoute(join(folder, 'out/SCN_cove'), COMPACT);
    const views = profile.frames.filter(({ name }) => name);
    expect(found.views).toEqual(
      Object.fromEntries(views.map(({ name, triangles, draws }) => [name, { triangles, draws }])),
    );
  });

  test('has bodies for its ground, solids and station, and none for its dressing', () => {
    expect(found.felt.map((name) => name.replace(/_\d+$/, ''))).toEqual(['ground', 'baked_rock', '', 'door']);
  });

  test("keeps what has moving parts as an instance, at the scene's bias, and a creature plays", () => {
    expect(found.door).toEqual(['res://meshkiln/GEN_door/GEN_door.meshkiln', expect.closeTo(SCENE.lodBias)]);
    expect(found.playing).toBe(packages.baked_fish.manifest.clips[0].name);
  });

  test('gives its first lamp to the glow that looks largest', () => {
    expectClose(found.glows[0], [-3, DECK + 1.1, 11], 1e-3, 'the lamp');
  });

  test('has blue water, which is brighter overhead, over a ground that is not', () => {
    const { pixels, width, height, channels } = decodePng(read('along.png'));
    const at = (across, down) =>
      [...pixels.subarray((Math.floor(down * height) * width + across) * channels)].slice(0, 3);
    const [above, level, ground] = [at(width - 1, 0), at(width - 1, 0.36), at(width / 2, 0.99)];
    for (const [red, green, blue] of [above, level]) expect(red < green / 2 && green < blue).toBe(true);
    expect(above[1]).toBeGreaterThan(level[1]);
    expect(ground[0]).toBeGreaterThan(level[0] + 15);
  });
}
