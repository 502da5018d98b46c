// What each mode puts on an asset's meshes. Every material keeps the mesh's skin, sway and vertex animation.
import {
  type BufferGeometry,
  Color,
  type Material,
  type Mesh,
  MeshMatcapMaterial,
  type MeshPhysicalMaterial,
  MeshStandardMaterial,
} from 'three';
import { type Asset, meshesOf } from '../../three/asset.js';
import type { Manifest } from '../../three/index.js';
import { applyPatch, type Patch } from '../../three/patch.js';
import type { Mode } from './address.js';

const SLOT_COLOURS = ['#60a5eb', '#f5a646', '#6ecd87', '#e86882', '#b087eb', '#ebdc5f', '#55d2d2', '#c8a082'];
/** A card or a baked shell stands for every slot, and has none of its own. */
export const slotColour = (slot?: number): string =>
  slot === undefined || slot < 0 ? '#b8bec8' : SLOT_COLOURS[slot % SLOT_COLOURS.length];
export const CHECKER_SQUARES = 32;
export const MASK_MODES: readonly Mode[] = ['mask-r', 'mask-g', 'mask-b', 'mask-a'];

const GLASS_OPACITY = 0.3;
/** A blended surface is drawn where it is more than half opaque. */
const BLENDED_CUTOFF = 0.5;
const DIAGRAMS: readonly Mode[] = [...MASK_MODES, 'wireframe', 'uv', 'materials', 'colliders'];

const VARYINGS = /* glsl */ `
varying vec3 vCorner;
varying vec2 vAtlas;`;

// One program draws every diagram. Its colours are the screen's own, so that a mask's byte is the pixel's.
const diagramPatch = (diagram: { value: number }, tint: string, isAuthored: boolean): Patch => ({
  name: 'diagram',
  uniforms: { diagram, isAuthored: { value: isAuthored }, tint: { value: new Color(tint).convertLinearToSRGB() } },
  vertex: {
    common: `${VARYINGS}\nuniform bool isAuthored;\n#ifndef USE_UV1\nattribute vec2 uv1;\n#endif`,
    begin_vertex:
      'vCorner = vec3( equal( ivec3( gl_VertexID % 3 ), ivec3( 0, 1, 2 ) ) ); vAtlas = isAuthored ? uv : uv1;',
  },
  fragment: {
    common: `${VARYINGS}\nuniform int diagram;\nuniform vec3 tint;`,
    dithering_fragment: /* glsl */ `
float lit = ( 0.7 + 0.3 * dot( normal, vec3( -0.4, 0.6, 0.69 ) ) ) * ( 0.65 + 0.35 * vMask.b );
vec3 toSides = vCorner / fwidth( vCorner );
float ink = 0.85 * saturate( 0.95 - min( toSides.x, min( toSides.y, toSides.z ) ) );
vec2 squares = vAtlas * ${CHECKER_SQUARES}.0;
vec2 signs = clamp( ( abs( mod( squares + 1.5, 2.0 ) - 1.0 ) - 0.5 ) * 2.0 / ( fwidth( squares ) + 1e-6 ), -1.0, 1.0 );
vec3 byPlace = vec3( 0.16, 0.27, 0.78 ) + vec3( 0.67, 0.43, -0.55 ) * fract( vAtlas ).xyx;
if ( diagram < 4 ) gl_FragColor.rgb = vec3( vMask[ diagram ] ) * ( 0.8 + 0.2 * lit ) + 0.06 * lit;
else if ( diagram == 4 ) gl_FragColor.rgb = lit * mix( vec3( 0.89, 0.9, 0.93 ), vec3( 0.04, 0.12, 0.26 ), ink );
else if ( diagram == 5 ) gl_FragColor.rgb = lit * mix( byPlace, vec3( 0.96 ), 0.5 + 0.5 * signs.x * signs.y );
else gl_FragColor.rgb = lit * ( diagram == 6 ? tint : vec3( 0.52, 0.54, 0.57 ) );`,
  },
});

const CLAY: Patch = {
  name: 'clay',
  fragment: {
    alphatest_fragment: 'diffuseColor.rgb = diffuse;',
    aomap_fragment:
      'reflectedLight.indirectDiffuse *= 0.05 + 0.4 * vMask.b * vMask.b;\nreflectedLight.indirectSpecular *= vMask.b;',
  },
};

interface Dressed {
  readonly mesh: Mesh;
  readonly geometry: BufferGeometry;
  readonly final: Material;
  readonly clay: Material;
  readonly diagram: Material;
  readonly glass: boolean;
  /** With no shared vertex, so that the shader knows each corner of a triangle. */
  corners?: BufferGeometry;
}

export class Looks {
  private readonly diagram = { value: 0 };
  private readonly dressed: Dressed[];

  static of(asset: Asset): Looks {
    const { manifest, levels } = asset;
    const authored = manifest.levels.flatMap(({ page }, at) =>
      page === 'authored' ? meshesOf(levels[at].object) : [],
    );
    return new Looks(manifest, meshesOf(asset), new Set(authored), (material, mesh) =>
      asset.withMotion(material, mesh),
    );
  }

  /** `masked` gives a material its `vMask`, and whatever else moves the mesh. */
  constructor(
    { slots }: Manifest,
    meshes: readonly Mesh[],
    authored: ReadonlySet<Mesh>,
    masked: (material: Material, mesh: Mesh) => Material,
  ) {
    this.dressed = meshes.map((mesh) => {
      const final = mesh.material as MeshPhysicalMaterial;
      const { side, flatShading = false, map, transmission, transparent, userData } = final;
      const glass = transmission > 0;
      const alphaTest = transparent && !glass && map ? BLENDED_CUTOFF : final.alphaTest;
      const slot = authored.has(mesh) ? slots.findIndex(({ name }) => name === final.name) : userData.slot;
      const form = {
        side,
        flatShading,
        ...(alphaTest > 0 && { alphaTest, map }),
        ...(glass && { transparent: true, opacity: GLASS_OPACITY, depthWrite: false }),
      };
      const clay = masked(new MeshStandardMaterial({ ...form, color: '#b5ada5', roughness: 0.55 }), mesh);
      const diagram = masked(new MeshMatcapMaterial({ ...form, fog: false }), mesh);
      applyPatch(clay, CLAY);
      applyPatch(diagram, diagramPatch(this.diagram, slotColour(slot), authored.has(mesh)));
      return { mesh, geometry: mesh.geometry, final, clay, diagram, glass };
    });
  }

  get hasGlass(): boolean {
    return this.dressed.some(({ glass }) => glass);
  }

  show(mode: Mode): void {
    this.diagram.value = DIAGRAMS.indexOf(mode);
    for (const item of this.dressed) {
      const { mesh, geometry } = item;
      if (mode === 'wireframe')
        item.corners ??= Object.assign(geometry.toNonIndexed(), { boundingSphere: geometry.boundingSphere });
      mesh.geometry = (mode === 'wireframe' && item.corners) || geometry;
      mesh.material = DIAGRAMS.includes(mode) ? item.diagram : mode === 'clay' ? item.clay : item.final;
      mesh.visible = !(item.glass && mode === 'no-glass');
    }
  }

  dispose(): void {
    for (const { clay, diagram, corners } of this.dressed)
      for (const owned of [clay, diagram, corners]) owned?.dispose();
  }
}
