// Which pixels a mesh draws while its level fades. Levels and clones share materials, so this is set for each draw.
import {
  type DataTexture,
  type Material,
  type Mesh,
  MeshDepthMaterial,
  MeshDistanceMaterial,
  type Object3D,
  Vector2,
  type WebGLRenderer,
} from 'three';
import { DITHER } from '../shader/dither.js';
import { asGlsl } from '../shader/language.js';
import { applyPatch } from './patch.js';

export interface Dither {
  /** The ranks of the pattern that it draws. */
  readonly range: Readonly<Vector2>;
  /** For an instanced mesh, a texel for each instance: its range, and how far out of step its clip is. */
  readonly instances?: DataTexture;
}

export const WHOLE: Dither = { range: new Vector2(0, 1) };
export const INSTANCES_PER_ROW = 256;
/** Of a clip, from one instance to the next. The golden ratio spreads any number of them evenly. */
export const PHASE_STEP = 0.618034;

const VARYING = 'flat varying vec2 vMkRange;';

const VERTEX = {
  common: /* glsl */ `${VARYING}
uniform vec2 mkRange;
#ifdef USE_INSTANCING
  uniform bool mkHasInstances;
  uniform highp sampler2D mkInstances;
  vec3 mkInstance() {
    if ( ! mkHasInstances ) return vec3( mkRange, ${PHASE_STEP} * float( gl_InstanceID ) );
    return texelFetch( mkInstances, ivec2( gl_InstanceID % ${INSTANCES_PER_ROW}, gl_InstanceID / ${INSTANCES_PER_ROW} ), 0 ).xyz;
  }
#else
  vec3 mkInstance() { return vec3( mkRange, 0.0 ); }
#endif`,
  begin_vertex: 'vMkRange = mkInstance().xy;',
};

const DISCARD = 'if ( vMkRange.y - vMkRange.x < 1.0 && mkIsDitheredOut( gl_FragCoord.xy, vMkRange ) ) discard;';

const dithers = new WeakMap<Object3D, () => Dither>();
const setters = new WeakMap<Material, (renderer: WebGLRenderer, dither: Dither) => void>();

/** Also gives the vertex shader `mkInstance()`, whose z is the instance's phase. */
export function addDither<M extends Material>(material: M): M {
  const mkRange = { value: WHOLE.range.clone() };
  const mkInstances: { value: DataTexture | null } = { value: null };
  const mkHasInstances = { value: false };
  const set = (renderer: WebGLRenderer, { range, instances }: Dither): void => {
    if (mkRange.value.equals(range) && mkInstances.value === (instances ?? null)) return;
    mkRange.value.copy(range);
    mkInstances.value = instances ?? null;
    mkHasInstances.value = instances !== undefined;
    // three sends no uniforms between two draws of one material, unless the program has changed.
    renderer.state.useProgram(null as never);
  };
  setters.set(material, set);
  const earlier = material.onBeforeRender;
  material.onBeforeRender = (renderer, scene, camera, geometry, object, group) => {
    earlier.call(material, renderer, scene, camera, geometry, object, group);
    set(renderer, dithers.get(object)?.() ?? WHOLE);
  };
  // It comes last, since a discarded pixel spoils its neighbours' derivatives.
  const isShadow = material instanceof MeshDepthMaterial || material instanceof MeshDistanceMaterial;
  return applyPatch(material, {
    name: 'dither',
    uniforms: { mkRange, mkInstances, mkHasInstances },
    vertex: VERTEX,
    fragment: { common: VARYING + asGlsl(DITHER), [isShadow ? 'alphatest_fragment' : 'dithering_fragment']: DISCARD },
  });
}

/** The mesh and its shadow draw the pixels that `read` gives. */
export function ditherBy(mesh: Mesh, read: () => Dither): void {
  dithers.set(mesh, read);
  const { onBeforeShadow, onAfterShadow } = mesh;
  mesh.onBeforeShadow = (...args) => {
    onBeforeShadow.apply(mesh, args);
    setters.get(args[5])?.(args[0], read());
  };
  mesh.onAfterShadow = (...args) => {
    onAfterShadow.apply(mesh, args);
    setters.get(args[5])?.(args[0], WHOLE);
  };
}
