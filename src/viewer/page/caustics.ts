// The net of light that waves throw, as a picture for the sun to project.
import { ShaderMaterial, type Texture, type WebGLRenderer, WebGLRenderTarget } from 'three';
import { FullScreenQuad } from 'three/addons/postprocessing/Pass.js';

const PIXELS = 512;

const VERTEX = /* glsl */ `
varying vec2 place;
void main() {
  place = position.xy;
  gl_Position = vec4( position.xy, 0.0, 1.0 );
}`;

// Light gathers where the curvature of a sum of waves folds the rays together: where their Jacobian is near 0.
const FRAGMENT = /* glsl */ `
uniform float seconds;
uniform float strength;
uniform float waves;
varying vec2 place;
void main() {
  mat2 spread = mat2( 1.0 );
  for ( float wave = 0.0; wave < 7.0; wave ++ ) {
    vec2 along = vec2( cos( 2.4 * wave ), sin( 2.4 * wave ) );
    float pitch = 1.0 + 0.17 * wave;
    spread += 0.55 * outerProduct( along, along ) * sin( waves * pitch * dot( along, place ) + seconds * sqrt( pitch ) + wave * wave );
  }
  float gathered = 0.3 + 0.7 * exp( - 2.5 * abs( determinant( spread ) ) );
  gl_FragColor = vec4( vec3( mix( 1.0, gathered, strength ) ), 1.0 );
}`;

export class Caustics {
  private readonly target = new WebGLRenderTarget(PIXELS, PIXELS, { depthBuffer: false });
  private readonly uniforms = { seconds: { value: 0 }, strength: { value: 0 }, waves: { value: 1 } };
  private readonly quad = new FullScreenQuad(
    new ShaderMaterial({ uniforms: this.uniforms, vertexShader: VERTEX, fragmentShader: FRAGMENT }),
  );
  private drawn = '';
  readonly texture: Texture = this.target.texture;

  /** At strength 0 it is plain white. `waves` is the radians of the longest from the middle to the edge. */
  draw(renderer: WebGLRenderer, strength: number, waves: number, seconds: number): void {
    const wanted = strength ? `${strength} ${waves} ${seconds}` : 'white';
    if (wanted === this.drawn) return;
    this.drawn = wanted;
    this.uniforms.seconds.value = seconds;
    this.uniforms.strength.value = strength;
    this.uniforms.waves.value = waves;
    renderer.setRenderTarget(this.target);
    this.quad.render(renderer);
    renderer.setRenderTarget(null);
  }
}
