// three's side of src/shader/impostor.ts. The HLOD keeps its cards' geometry, for rays and for materials of your own:
// our material opens two of its triangles into the quad, and closes the rest.
import {
  BufferAttribute,
  DoubleSide,
  Mesh,
  MeshStandardMaterial,
  type Object3D,
  Sphere,
  SRGBColorSpace,
  type Texture,
  Vector3,
  Vector4,
} from 'three';
import type { GLTFParser } from 'three/addons/loaders/GLTFLoader.js';
import { IMPOSTOR_VERSION, type ImpostorFigures, impostorVectors, quadCorners } from '../model/impostor.js';
import { IMPOSTOR_FRAGMENT, IMPOSTOR_VERTEX } from '../shader/impostor.js';
import { asGlsl } from '../shader/language.js';
import { occludedBy } from './layers.js';
import { applyPatch, type Patch } from './patch.js';
import { coverBySamples } from './samples.js';

const SLOTS = ['baseColorTexture', 'normalTexture', 'ormTexture', 'emissiveTexture'] as const;

type Extras = ImpostorFigures & { readonly version: number } & Record<(typeof SLOTS)[number], { index: number }>;

const VARYINGS = /* glsl */ `
varying vec3 vMkSpot;
flat varying vec3 vMkToEye;
flat varying mat3 vMkToView;`;

const VERTEX = {
  common: /* glsl */ `${VARYINGS}
attribute vec2 _corner;
uniform vec4 _Sphere;
uniform vec4 _Extents;
uniform vec4 mkEndMasks[ 2 ];
uniform bool mkIsShadow;
${asGlsl(IMPOSTOR_VERTEX)}`,
  begin_vertex: /* glsl */ `
mat4 mkToView = modelViewMatrix;
#ifdef USE_INSTANCING
  mkToView *= instanceMatrix;
#endif
mat3 mkFromView = inverse( mat3( mkToView ) );
bool mkIsParallel = ! isPerspectiveMatrix( projectionMatrix );
vec3 mkEye = mkFromView * ( mkIsParallel ? vec3( 0.0, 0.0, 1.0 ) : - ( mkToView * vec4( _Sphere.xyz, 1.0 ) ).xyz );
vMkToEye = normalize( mkEye );
vMkToView = transpose( mkFromView );
vMkSpot = mkQuadCorner( _corner, vMkToEye );
transformed = mkIsShadow ? _Sphere.xyz + _Sphere.w * vMkSpot : mkQuadPlace( vMkSpot, vMkToEye, mkIsParallel ? 0.0 : 1.0 / length( mkEye ) );
vec4 mkEndMask = mkEndMasks[ int( _corner.y > 0.0 ) ];
#define _mask mkEndMask`,
};

const FRAGMENT = {
  common: /* glsl */ `${VARYINGS}
uniform vec4 _Views;
uniform vec4 _Cutoffs;
uniform sampler2D mkSheets[ 4 ];
vec4 mkSheetColorAt( vec2 at, float mip ) { return textureLod( mkSheets[ 0 ], at, mip ); }
vec4 mkSheetNormalAt( vec2 at, float mip ) { return textureLod( mkSheets[ 1 ], at, mip ); }
vec4 mkSheetOrmAt( vec2 at, float mip ) { return textureLod( mkSheets[ 2 ], at, mip ); }
vec3 mkSheetEmissionAt( vec2 at, float mip ) { return textureLod( mkSheets[ 3 ], at, mip ).rgb; }
${asGlsl(IMPOSTOR_FRAGMENT)}`,
  clipping_planes_fragment: 'vec4 mkTint = diffuseColor;',
  map_fragment: /* glsl */ `
MkSheet mkLook = mkSheet( vMkSpot, vMkToEye, gl_FragCoord.xy );
#ifdef ALPHA_TO_COVERAGE
  if ( mkIsMultisampled ) mkLook.cover = ( mkSamples = mkLook.samples ) - 0.1;
#endif
if ( mkLook.cover < 0.0 ) discard;
diffuseColor = mkTint * vec4( mkLook.color, 1.0 );`,
  metalnessmap_fragment: /* glsl */ `
roughnessFactor *= mkLook.orm.g;
metalnessFactor *= mkLook.orm.b;
mkTranslucency = mkLook.orm.a;
totalEmissiveRadiance *= mkLook.emission;`,
  normal_fragment_maps: 'normal = normalize( vMkToView * mkLook.normal );',
  // Its occlusion stands for the shadows that the mesh would cast on itself.
  aomap_fragment: /* glsl */ `${occludedBy('mkLook.orm.r')}
#ifdef USE_SHADOWMAP
  reflectedLight.directDiffuse *= mkLook.orm.r;
  reflectedLight.directSpecular *= mkLook.orm.r;
#endif`,
};

export class Impostor {
  private readonly uniforms: Patch['uniforms'];

  private constructor(
    private readonly extras: Extras,
    private readonly sheets: readonly Texture<{ width: number }>[],
  ) {
    const vectors = Object.entries(impostorVectors(extras, sheets[0].image.width));
    const masks = [extras.footMask, extras.topMask].map((mask) => new Vector4(...mask).divideScalar(255));
    this.uniforms = {
      ...Object.fromEntries(vectors.map(([name, vector]) => [name, { value: new Vector4(...vector) }])),
      mkEndMasks: { value: masks },
      // With no glow, any map will do for the last.
      mkSheets: { value: SLOTS.map((_, at) => sheets[at] ?? sheets[0]) },
    };
  }

  /** Nothing where the level has none that this release can draw. Its mesh gets the quad's corners. */
  static async load(level: Object3D, parser: GLTFParser): Promise<Impostor | undefined> {
    const extras: Extras | undefined = level.userData.impostor;
    if (extras?.version !== IMPOSTOR_VERSION || !(level instanceof Mesh)) return undefined;
    const indices = SLOTS.flatMap((slot) => extras[slot]?.index ?? []);
    const sheets = await Promise.all(indices.map((index) => parser.getDependency('texture', index)));
    if (sheets.includes(null)) throw new Error('a map of its impostor cannot be read');
    for (const color of [sheets[0], sheets[3]]) if (color) color.colorSpace = SRGBColorSpace;
    addCorners(level, extras);
    return new Impostor(extras, sheets);
  }

  /** The materials that take the place of the cards'. `extend` adds to a plain one what every mesh has. */
  dress<Made extends object>(cards: MeshStandardMaterial, extend: (plain: MeshStandardMaterial) => Made): Made {
    const { emissiveTexture, emissionStrength: emissiveIntensity } = this.extras;
    const glow = { emissive: emissiveTexture ? 0xffffff : 0, emissiveIntensity };
    // It ignores the cards' cut-out, but a material that is made from it needs that.
    const { name, map, alphaTest } = cards;
    const made = extend(new MeshStandardMaterial({ name, map, alphaTest, side: DoubleSide, metalness: 1, ...glow }));
    for (const material of Object.values(made)) {
      // A shadow is cast from the asset's middle, so that it falls behind the quad that is seen.
      const isSeen = material instanceof MeshStandardMaterial;
      if (isSeen) coverBySamples(material);
      const uniforms = { ...this.uniforms, mkIsShadow: { value: !isSeen } };
      applyPatch(material, { name: 'impostor', uniforms, vertex: VERTEX, fragment: FRAGMENT });
    }
    return made;
  }

  dispose(): void {
    for (const sheet of this.sheets) sheet.dispose();
  }
}

function addCorners({ geometry }: Mesh, { centre, radius }: Extras): void {
  const { count } = geometry.attributes.position;
  const corners = quadCorners((geometry.index as BufferAttribute).array, count);
  geometry.setAttribute('_corner', new BufferAttribute(corners, 2));
  geometry.boundingSphere = new Sphere(new Vector3(...centre), radius).union(geometry.boundingSphere as Sphere);
}
