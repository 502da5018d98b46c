// What differs within the versions of three that the loader runs on. Besides this, an older Object3D has no `dispose`.
import { BasicDepthPacking, REVISION, RGBADepthPacking, ShaderChunk } from 'three';

const has = (name: string): boolean => Object.values(ShaderChunk).some((chunk) => chunk.includes(name));

/** As a shadow map holds depth. */
export const SHADOW_PACKING = Number.parseInt(REVISION, 10) < 182 ? RGBADepthPacking : BasicDepthPacking;

/** The base colour, less what is metal. */
export const DIFFUSE = has('diffuseContribution') ? 'material.diffuseContribution' : 'material.diffuseColor';

/** The share of diffuse light that an occlusion leaves. Since 0.188, a pale surface keeps more. */
export const diffuseLeftBy = (occlusion: string): string =>
  has('computeMultiBounceOcclusion') ? `computeMultiBounceOcclusion( ${occlusion}, ${DIFFUSE} )` : occlusion;
