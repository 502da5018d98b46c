// Godot's materials and import settings are text, so they are written here, and its add-on builds only the scene.

import { posix } from 'node:path';
import { asGlsl } from '../shader/language.js';
import { type ProjectFile, shippedFolder } from './files.js';
import type { Look } from './looks.js';
import type { EngineMap } from './maps.js';
import { surfaceShader } from './shader.js';
import type { Places, Target } from './target.js';

const ADDON = 'addons/meshkiln';
const ASSETS = 'meshkiln';

const NEW_PROJECT = `config_version=5

[editor_plugins]

enabled=PackedStringArray("res://${ADDON}/plugin.cfg")
`;

const lines = (...rows: readonly string[]): string => `${rows.join('\n')}\n`;

function importSettings({ kind, slices }: EngineMap): string {
  // Godot's usual compression fits one line through a block's colours, which spoils channels that have nothing in common.
  const isLossless = kind === 'fine' || kind === 'exact';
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

function materialText(look: Look, folder: string, shader: string, places: Places): string {
  const maps = Object.entries(look.maps);
  const resource = (id: string, type: string, path: string): string =>
    `[ext_resource type="${type}" path="${posix.relative(folder, path)}" id="${id}"]`;
  const parameters = [
    ...Object.entries(look.floats).map(([name, value]) => `${name} = ${float(value)}`),
    ...Object.entries(look.vectors).map(([name, value]) => `${name} = Vector4(${value.join(', ')})`),
    ...maps.map(([name]) => `${name} = ExtResource("${name}")`),
    ...(look.layers.length ? [`_Layers = PackedVector4Array(${look.layers.join(', ')})`] : []),
  ];
  return lines(
    '[gd_resource type="ShaderMaterial" format=4]',
    resource('shader', 'Shader', shader),
    ...maps.map(([name, map]) => resource(name, map.slices ? 'TextureLayered' : 'Texture2D', places.pathOf(map))),
    '[resource]',
    `resource_name = "${look.name}"`,
    'shader = ExtResource("shader")',
    ...parameters.map((parameter) => `shader_parameter/${parameter}`),
  );
}

export const godot: Target = {
  assets: ASSETS,
  plugin: ADDON,
  support: () => [
    ...shippedFolder('godot', ADDON),
    { path: `${ADDON}/surface.gdshaderinc`, contents: () => asGlsl(surfaceShader()) },
    { path: 'project.godot', contents: () => NEW_PROJECT, isSeed: true },
  ],
  dress(look, places) {
    const folder = places.folderOf('materials', look);
    const path = `${folder}/${look.name}.tres`;
    const shader = shaderOf(look);
    const maps = Object.values(look.maps);
    return {
      entry: { path: posix.relative(places.folder, path) },
      maps,
      files: [
        ...maps.map((map) => ({
          path: `${places.pathOf(map)}.import`,
          contents: () => importSettings(map),
          isSeed: true,
        })),
        shader,
        { path, contents: () => materialText(look, folder, shader.path, places), isSeed: look.isShared },
      ],
    };
  },
};
