// A picture of one colour packs a thousandfold, so what it will take is read from its header.
const MAX_SIDE = 8192;
/** In one mesh or package: 2 GB of pixels. */
const MAX_LARGEST_IMAGES = 8;

export const MAX_TEXELS = MAX_SIDE * MAX_SIDE;

export interface ImageSize {
  readonly width: number;
  readonly height: number;
}

export function checkImageSize({ width, height }: ImageSize): void {
  if (width * height > MAX_TEXELS)
    throw new Error(`it is ${width} x ${height}, and the limit is ${MAX_SIDE} x ${MAX_SIDE}`);
}

export function checkTexelCount(texels: number): void {
  if (texels <= MAX_LARGEST_IMAGES * MAX_TEXELS) return;
  throw new Error(
    `its textures hold more pixels than ${MAX_LARGEST_IMAGES} of ${MAX_SIDE} x ${MAX_SIDE}, which is the limit`,
  );
}
