// Where a pixel has several samples, a mesh's thin parts cover some of them. Cut-outs and impostors must too, or a switch shows.
import { CustomBlending, type Material, MaxEquation, OneFactor, ZeroFactor } from 'three';
import { applyPatch } from './patch.js';

/** A later patch may set `mkSamples`, the share of the samples that the fragment covers, if `mkIsMultisampled`. */
export function coverBySamples(material: Material): void {
  const mkIsMultisampled = { value: false };
  // The alpha picks samples, and must not make the canvas clear.
  Object.assign(material, {
    alphaToCoverage: true,
    ...{ blending: CustomBlending, blendSrc: OneFactor, blendDst: ZeroFactor, blendEquationAlpha: MaxEquation },
  });
  const earlier = material.onBeforeRender;
  material.onBeforeRender = (renderer, ...rest) => {
    earlier.call(material, renderer, ...rest);
    const target = renderer.getRenderTarget();
    mkIsMultisampled.value = target ? target.samples > 0 : Boolean(renderer.getContextAttributes()?.antialias);
  };
  applyPatch(material, {
    name: 'samples',
    uniforms: { mkIsMultisampled },
    fragment: {
      common: 'uniform bool mkIsMultisampled;\nfloat mkSamples = 1.0;',
      opaque_fragment: 'gl_FragColor.a = mkSamples;',
    },
  });
}
