// A name may be added to these lists, with its place in the manual. None may leave them.
import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from 'vitest';

const read = (path) => readFileSync(new URL(`../${path}`, import.meta.url), 'utf8');
const sortedWords = (text) => (text.match(/\w+/g) ?? []).sort();
const declarations = (path) =>
  read(path).replace(/export \* from '(.*)\.js'/g, (_, module) => declarations(`${dirname(path)}/${module}.d.ts`));
const undocumented = (names, page) => names.filter((name) => !new RegExp(`\`${name}[\`(]`).test(read(page)));
const { exports } = JSON.parse(read('package.json'));

const ENTRIES = {
  '.': {
    page: 'docs/reference/api.md',
    values: `anyOf bake circle clamp collider defineArchetype defineColors defineSurface degrees exportPackages hypot
      InputError inspect inspectScene lettering list lock mix noise power profile radians rasterize rectangle replay ringAt roundPath scaleOutline
      scene shade shades shares smoothstep TAU times turns validate vec`,
    types: `Archetype ArchetypeGate ArchetypeListing BakeOptions BakeResult Block Bone Collider Color Exported
      ExportOptions ExposedPoint FieldPoint Grade Kit Layer Limb LockOptions LockResult Loop Manifest Model Move Painter Pattern Placement Plan Posture Profile ProfileOptions
      Quat Random Replay ReplayOptions SceneManifest SceneOptions SceneResult Shape Stream Surface Tier Validation Vec2 Vec3 Vertex`,
  },
  './surfaces': {
    page: 'docs/reference/surfaces.md',
    values: `bareSteel basalt brass COLORS coralTissue glass kelpTissue litPanel paintedSteel rubber sandstone skin
      withBiofilm withSilt`,
    types: '',
  },
  './three': {
    page: 'docs/reference/three.md',
    values: 'AssetInstances AssetLoader',
    types: 'Ambience Asset AssetCollider ColliderShape Manifest SceneCollider SceneManifest Seascape',
  },
};

test('the package has no other entry', () => {
  expect(Object.keys(exports)).toEqual(Object.keys(ENTRIES));
});

test.each(Object.entries(ENTRIES))('"%s" exports these names, and the manual has each', async (entry, pinned) => {
  const names = sortedWords(`${pinned.values} ${pinned.types}`);
  const loaded = await import(new URL(`../${exports[entry].default}`, import.meta.url).href);
  expect(Object.keys(loaded).sort()).toEqual(sortedWords(pinned.values));

  const declared = declarations(exports[entry].types).replace(/from '.*'|\w* as |\b(export|type)\b/g, '');
  expect(sortedWords(declared)).toEqual(names);

  expect(undocumented(names, pinned.page)).toEqual([]);
});

test.each([
  ['collider', 'box capsule convex sphere trimesh'],
  [
    'vec',
    `add along applyQuat BACK cross direction distance dot DOWN FRONT LEFT length lerp normalTo polar RIGHT rotate scale
      spline sub unit UP`,
  ],
])('%s holds these names, and the manual has each', async (group, pinned) => {
  const loaded = await import(new URL(`../${exports['.'].default}`, import.meta.url).href);
  expect(Object.keys(loaded[group]).sort()).toEqual(sortedWords(pinned));
  expect(undocumented(sortedWords(pinned), ENTRIES['.'].page)).toEqual([]);
});
