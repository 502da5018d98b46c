// Godot's materials and import settings are text, so they are written here, and its add-on builds only the scene.

import { posix } from 'node:path';
import { sceneName } from '../formats/scene.js';
import { asGlsl } from '../shader/language.js';
import { type ProjectFile, shippedFolder } from './files.js';
import { standardMaterial } from './godot-stock.js';
import type { Look } from './looks.js';
import type { EngineMap } from './maps.js';
import { SCENE_ENDING } from './scene-text.js';
import { surfaceShader, waterShader } from './shader.js';
import type { Places, Target } from './target.js';

const ADDON = 'addons/meshkiln';
const ASSETS = 'meshkiln';

const lines = (...rows: readonly string[]): string => `${rows.join('\n')}\n`;

const stemOfScene = (id: string): string => `${ASSETS}/${sceneName(id)}/${sceneName(id)}`;

const newProject = (scene?: string): string =>
  lines(
    'config_version=5',
    ...(scene ? ['', '[application]', '', `run/main_scene="res://${stemOfScene(scene)}.tscn"`] : []),
    ...['', '[editor_plugins]', '', `enabled=PackedStringArray("res://${ADDON}/plugin.cfg")`],
    ...(scene ? ['', '[rendering]', '', 'anti_aliasing/quality/msaa_3d=1'] : []),
  );

/** The user's own from then on. It holds no figure, so all that a later export changes reaches it. */
const usersScene = (id: string): string =>
  lines(
    '[gd_scene format=3]',
    `[ext_resource type="PackedScene" path="res://${stemOfScene(id)}${SCENE_ENDING}" id="scene"]`,
    `[ext_resource type="Script" path="res://${ADDON}/scene/diver.gd" id="diver"]`,
    '[node name="Level" type="Node3D"]',
    `[node name="${sceneName(id)}" parent="." instance=ExtResource("scene")]`,
    '[node name="Diver" type="Camera3D" parent="." node_paths=PackedStringArray("scene")]',
    'script = ExtResource("diver")',
    `scene = NodePath("../${sceneName(id)}")`,
  );

function importSettings({ kind, isFine, slices, sampler }: EngineMap): string {
  // Godot's usual compression fits one line through a block's colours, which spoils channels that have nothing in common.
  // It would also smear a palette or pixel art.
  const isLossless = isFine || kind === 'fine' || kind === 'exact' || sampler?.nearest;
  const shape = slices
    ? [`slices/horizontal=${slices}`, 'slices/vertical=1']
    : [
        `compress/normal_map=${kind === 'normal' ? 1 : 2}`,
        'roughness/mode=1',
        'process/fix_alpha_border=false',
        'detect_3d/compress_to=0',
      ];
  return lines(
    '[remap]',
    `importer="${slices ? '2d_array_texture' : 'texture'}"`,
    '[params]',
    `compress/mode=${isLossless ? 0 : 2}`,
    `mipmaps/generate=${kind !== 'exact'}`,
    ...shape,
  );
}

/** Culling and blending are fixed when a shader is compiled, so each set of features has a file. */
function shaderOf({ features }: Look): ProjectFile {
  const sorted = features.toSorted();
  return {
    path: `${ASSETS}/shaders/${['surface', ...sorted].join('_')}.gdshader`,
    contents: () =>
      lines(
        'shader_type spatial;',
        ...sorted.map((feature) => `#define MK_${feature.toUpperCase()}`),
        `#include "res://${ADDON}/material.gdshaderinc"`,
      ),
  };
}

/** Godot takes a number with no point for an integer. */
const float = (value: number): string => (Number.isInteger(value) ? value.toFixed(1) : String(value));

const resourceIn = (folder: string, id: string, type: string, path: string): string =>
  `[ext_resource type="${type}" path="${posix.relative(folder, path)}" id="${id}"]`;

const importFiles = (maps: readonly EngineMap[], places: Places): ProjectFile[] =>
  maps.map((map) => ({ path: `${places.pathOf(map)}.import`, contents: () => importSettings(map), isSeed: true }));

function materialText(look: Look, folder: string, shader: string, places: Places): string {
  const maps = Object.entries(look.maps);
  const parameters = [
    ...Object.entries(look.floats).map(([name, value]) => `${name} = ${float(value)}`),
    ...Object.entries(look.vectors).map(([name, value]) => `${name} = Vector4(${value.join(', ')})`),
    ...maps.map(([name]) => `${name} = ExtResource("${name}")`),
    ...(look.layers.length ? [`_Layers = PackedVector4Array(${look.layers.join(', ')})`] : []),
  ];
  return lines(
    '[gd_resource type="ShaderMaterial" format=4]',
    resourceIn(folder, 'shader', 'Shader', shader),
    ...maps.map(([name, map]) =>
      resourceIn(folder, name, map.slices ? 'TextureLayered' : 'Texture2D', places.pathOf(map)),
    ),
    '[resource]',
    `resource_name = "${look.name}"`,
    'shader = ExtResource("shader")',
    ...parameters.map((parameter) => `shader_parameter/${parameter}`),
  );
}

export const godot: Target = {
  assets: ASSETS,
  plugin: ADDON,
  support: (firstScene) => [
    ...shippedFolder('godot', ADDON),
    { path: `${ADDON}/surface.gdshaderinc`, contents: () => asGlsl(surfaceShader()) },
    { path: `${ADDON}/scene/water.gdshaderinc`, contents: () => asGlsl(waterShader()) },
    { path: 'project.godot', contents: () => newProject(firstScene), isSeed: true },
  ],
  sceneFiles: (id) => [{ path: `${stemOfScene(id)}.tscn`, contents: () => usersScene(id), isSeed: true }],
  dress(look, places) {
    const folder = places.folderOf('materials', look);
    const path = `${folder}/${look.name}.tres`;
    const shader = shaderOf(look);
    const maps = Object.values(look.maps);
    return {
      entry: { path: posix.relative(places.folder, path) },
      maps,
      files: [
        ...importFiles(maps, places),
        shader,
        { path, contents: () => materialText(look, folder, shader.path, places), isSeed: look.isShared },
      ],
    };
  },
  stockLimits: { secondSet: ['emissionMap', 'occlusionMap'], srgbTints: true },
  dressStock(look, places) {
    const folder = places.folderOf('materials', look);
    const path = `${folder}/${look.name}.tres`;
    const { values, maps, losses } = standardMaterial(look);
    const contents = (): string =>
      lines(
        '[gd_resource type="StandardMaterial3D" format=3]',
        ...Object.entries(maps).map(([name, map]) => resourceIn(folder, name, 'Texture2D', places.pathOf(map))),
        '[resource]',
        `resource_name = "${look.name}"`,
        ...Object.entries(values).map(([name, value]) => `${name} = ${value}`),
        ...Object.keys(maps).map((name) => `${name} = ExtResource("${name}")`),
      );
    return {
      entry: { path: posix.relative(places.folder, path) },
      maps: Object.values(maps),
      files: [...importFiles(Object.values(maps), places), { path, contents }],
      losses: [...look.losses, ...losses],
    };
  },
};
