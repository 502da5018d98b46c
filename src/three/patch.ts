import type { Material, WebGLProgramParametersWithUniforms } from 'three';

/** By the name of one of three's shader chunks: the code that follows it. */
type Additions = Readonly<Record<string, string>>;

export interface Patch {
  /** Patches with one name must have the same code, since they share a compiled program. */
  readonly name: string;
  readonly uniforms?: WebGLProgramParametersWithUniforms['uniforms'];
  readonly vertex?: Additions;
  readonly fragment?: Additions;
}

/** Each addition goes after those of earlier patches. A chunk that the shader lacks takes none. */
function extend(source: string, additions: Additions = {}): string {
  let code = source;
  for (const [chunk, addition] of Object.entries(additions)) {
    const end = `// end of ${chunk};`;
    if (!code.includes(end)) code = code.replace(`#include <${chunk}>`, `$&\n${end}`);
    code = code.replace(end, `${addition}\n${end}`);
  }
  return code;
}

export function applyPatch<M extends Material>(material: M, { name, uniforms, vertex, fragment }: Patch): M {
  const earlier = material.onBeforeCompile;
  const key = `${material.customProgramCacheKey()} ${name}`;
  material.onBeforeCompile = (shader, renderer) => {
    earlier.call(material, shader, renderer);
    Object.assign(shader.uniforms, uniforms);
    shader.vertexShader = extend(shader.vertexShader, vertex);
    shader.fragmentShader = extend(shader.fragmentShader, fragment);
  };
  material.customProgramCacheKey = () => key;
  return material;
}

/** A uniform that is read afresh for every draw. */
export const live = <T>(read: () => T): { readonly value: T } => ({
  get value() {
    return read();
  },
});
