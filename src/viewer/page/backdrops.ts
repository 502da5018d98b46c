// The pictures that the lights are made from. They are painted here, so that nothing is fetched.
import {
  CanvasTexture,
  DataTexture,
  DataUtils,
  EquirectangularReflectionMapping,
  HalfFloatType,
  LinearFilter,
  RGBAFormat,
  SRGBColorSpace,
  type Texture,
  Vector3,
} from 'three';

const GLOW_PIXELS = 256;
const SKY_WIDTH = 256;
const SKY_HEIGHT = 128;

export type Radiance = readonly [number, number, number];

/** Rings of colour round a point. `y` and `reach` are shares of the picture's height. */
export function glow(y: number, reach: number, colours: readonly string[]): Texture {
  const canvas = Object.assign(document.createElement('canvas'), { width: GLOW_PIXELS, height: GLOW_PIXELS });
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  const centre = [GLOW_PIXELS / 2, GLOW_PIXELS * y] as const;
  const gradient = context.createRadialGradient(...centre, 0, ...centre, GLOW_PIXELS * reach);
  for (const [at, colour] of colours.entries()) gradient.addColorStop(at / (colours.length - 1), colour);
  context.fillStyle = gradient;
  context.fillRect(0, 0, GLOW_PIXELS, GLOW_PIXELS);
  return Object.assign(new CanvasTexture(canvas), { colorSpace: SRGBColorSpace });
}

/** The light that comes from each direction. */
export function sky(radianceFrom: (direction: Vector3) => Radiance): Texture {
  const halves = new Uint16Array(SKY_WIDTH * SKY_HEIGHT * 4);
  const direction = new Vector3();
  for (let pixel = 0; pixel < SKY_WIDTH * SKY_HEIGHT; pixel++) {
    const round = 2 * Math.PI * (((pixel % SKY_WIDTH) + 0.5) / SKY_WIDTH - 0.5);
    const up = Math.PI * ((Math.floor(pixel / SKY_WIDTH) + 0.5) / SKY_HEIGHT - 0.5);
    direction.set(Math.cos(up) * Math.cos(round), Math.sin(up), Math.cos(up) * Math.sin(round));
    halves.set([...radianceFrom(direction), 1].map(DataUtils.toHalfFloat), pixel * 4);
  }
  return Object.assign(new DataTexture(halves, SKY_WIDTH, SKY_HEIGHT, RGBAFormat, HalfFloatType), {
    mapping: EquirectangularReflectionMapping,
    minFilter: LinearFilter,
    magFilter: LinearFilter,
    needsUpdate: true,
  });
}
