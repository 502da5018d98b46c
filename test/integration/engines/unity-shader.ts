// Unity's shader, compiled as HLSL by glslang against a stub of URP's library.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { run } from './batch.js';

const all = (text, pattern) => [...text.matchAll(pattern)].map(([, found]) => found);

/** Between them, these take every branch of the preprocessor. */
const VARIANTS = [
  [],
  ['MK_LAYERS', 'MK_VAT', 'DOTS_INSTANCING_ON', 'LOD_FADE_CROSSFADE', 'PROBE_VOLUMES_L1', '_MAIN_LIGHT_SHADOWS_SCREEN'],
  ['MK_DETAIL', '_SURFACE_TYPE_TRANSPARENT', 'LIGHTMAP_ON', '_MAIN_LIGHT_SHADOWS', '_GBUFFER_NORMALS_OCT'],
  ['MK_VAT', '_ALPHATEST_ON', '_CASTING_PUNCTUAL_LIGHT_SHADOW', '_LIGHT_LAYERS'],
  ['MK_IMPOSTOR'],
];

export function shaderTests(shaders, built, stub, assets) {
  const read = (name) => readFileSync(join(shaders, name), 'utf8');

  test('each pass compiles, in each of its forms', () => {
    for (const name of readdirSync(shaders).filter((file) => file.endsWith('.hlsl')))
      writeFileSync(join(built, name), read(name).replace(/"Packages\/.*"/g, '"urp.hlsl"'));
    writeFileSync(join(built, 'urp.hlsl'), readFileSync(stub));
    const passes = all(read('Meshkiln.shader') + read('OpenWater.shader'), /HLSLPROGRAM(.*?)ENDHLSL/gs);
    expect(passes.length).toBe(7);
    for (const pass of passes) {
      const [file] = all(pass, /#include "(.*)"/g);
      for (const stage of ['vertex', 'fragment']) {
        const [entry] = all(pass, new RegExp(`#pragma ${stage} (\\w+)`, 'g'));
        const flags = [
          '-D',
          '-V',
          '-Od',
          '-S',
          stage.slice(0, 4),
          '-e',
          entry,
          '--auto-map-bindings',
          '-o',
          'pass.spv',
        ];
        for (const keywords of file === 'Sky.hlsl' ? [[]] : VARIANTS) {
          const printed = run('glslangValidator', [...flags, ...keywords.map((each) => `-D${each}`), file], {
            cwd: built,
          });
          expect(printed.trim()).toBe(file);
        }
      }
    }
  });

  test('the motion vectors compare this frame with the last: its camera, pose, skin, time and frame', () => {
    expect(read('Meshkiln.shader')).toMatch(/"LightMode" = "MotionVectors" }\s+ColorMask RG[^}]+"Motion.hlsl"/);
    const flags = ['-D', '-V', '-S', 'vert', '-e', 'MotionVertex', '--auto-map-bindings', '-DMK_VAT', '-q'];
    const live = all(
      run('glslangValidator', [...flags, '-o', 'pass.spv', 'Motion.hlsl'], { cwd: built }),
      /^(\S+): offset/gm,
    );
    expect(live).toEqual(
      expect.arrayContaining([
        ...['_NonJitteredViewProjMatrix', '_PrevViewProjMatrix', 'unity_MatrixPreviousM'],
        ...['unity_MotionVectorsParams', '_LastTimeParameters', '_FrameRate'],
      ]),
    );
    expect(read('Input.hlsl')).toContain('broadRest : TEXCOORD4');
  });

  test('every figure that it reads is a property, in the one buffer that the SRP Batcher wants', () => {
    const figures = all(read('Meshkiln.shader'), /(_\w+)\(".*", (?:Float|Vector)\)/g);
    const states = all(read('Meshkiln.shader'), /\[(_\w+)\]/g);
    const [buffer] = all(read('Input.hlsl'), /CBUFFER_START\(UnityPerMaterial\)(.*?)CBUFFER_END/gs);
    expect(new Set([...all(buffer, / (_\w+);/g), ...states])).toEqual(
      new Set([...figures, '_BaseMap_ST', '_BaseMap_TexelSize']),
    );
  });

  test('has every property and keyword that a material sets', () => {
    const source = read('Meshkiln.shader') + read('Variants.hlsl');
    const keywords = all(source, /#pragma shader_feature\w* (.*)/g).flatMap((line) => line.split(' '));
    const known = [...all(source, /(_\w+)\("/g), ...keywords];
    const setups = Object.values(assets).flatMap(({ Materials }) => Object.values(Materials).map(({ Ours }) => Ours));
    const used = setups.flatMap(({ Floats, Vectors, Maps, Keywords }) => [
      ...Object.keys({ ...Floats, ...Vectors, ...Maps }),
      ...Keywords,
    ]);
    expect(used).toEqual(expect.arrayContaining(keywords.filter((keyword) => keyword !== '_')));
    expect(used.filter((name) => !known.includes(name))).toEqual([]);
  });
}
