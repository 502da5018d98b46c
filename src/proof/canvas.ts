import { BASELINE, CAP_HEIGHT } from '../authoring/font.js';
import type { Pixels } from '../formats/png.js';
import { clamp } from '../geometry/scalar.js';
import { layOut } from './font.js';

/** Red, green and blue, of 255. */
export type Colour = readonly [number, number, number];
/** x0, y0, x1, y1, in pixels from the top left. */
export type Segment = readonly number[];

export const INK: Colour = [236, 239, 243];
export const FAINT_INK: Colour = [170, 178, 190];
export const PAPER: Colour = [26, 29, 34];

export interface TextStyle {
  /** The height of a capital, in pixels. */
  readonly size?: number;
  readonly colour?: Colour;
  /** The share of the text that lies left of x: 0.5 centres it. */
  readonly anchor?: number;
  /** Longer text is made smaller. */
  readonly maxWidth?: number;
}

/** An RGB picture to draw on. Whatever falls outside it is dropped. */
export class Canvas {
  /** How much of each pixel the strokes in hand cover, so that their joints are not inked twice. */
  private coverage: Uint8Array | undefined;

  constructor(
    readonly width: number,
    readonly height: number,
    readonly pixels: Uint8Array = new Uint8Array(width * height * 3),
  ) {}

  /** Pictures in rows of `columns`, each in a cell the size of the largest. */
  static grid(pictures: readonly Pixels[], columns: number): Canvas {
    const width = pictures.reduce((most, picture) => Math.max(most, picture.width), 1);
    const height = pictures.reduce((most, picture) => Math.max(most, picture.height), 1);
    const canvas = new Canvas(width * columns, height * Math.max(1, Math.ceil(pictures.length / columns)));
    canvas.fill(0, 0, canvas.width, canvas.height, PAPER);
    for (const [at, picture] of pictures.entries())
      canvas.paste(picture, (at % columns) * width, Math.floor(at / columns) * height);
    return canvas;
  }

  get picture(): Pixels {
    return { width: this.width, height: this.height, channels: 3, pixels: this.pixels };
  }

  copy(): Canvas {
    return new Canvas(this.width, this.height, this.pixels.slice());
  }

  /** The picture must fit. Its alpha is dropped. */
  paste({ width, height, channels, pixels }: Pixels, left: number, top: number): void {
    const rgb = channels === 3 ? pixels : pixels.filter((_, at) => at % 4 < 3);
    for (let y = 0; y < height; y++)
      this.pixels.set(rgb.subarray(y * width * 3, (y + 1) * width * 3), ((top + y) * this.width + left) * 3);
  }

  /** In whole pixels. */
  fill(left: number, top: number, width: number, height: number, colour: Colour): void {
    const start = clamp(left, 0, this.width);
    const row = new Uint8Array((clamp(left + width, 0, this.width) - start) * 3).map((_, at) => colour[at % 3]);
    for (let y = Math.max(0, top); y < Math.min(this.height, top + height); y++)
      this.pixels.set(row, (y * this.width + start) * 3);
  }

  private cover([x0, y0, x1, y1]: Segment, thickness: number, coverage: Uint8Array, touched: number[]): void {
    const reach = thickness / 2 + 0.5;
    const dx = x1 - x0;
    const dy = y1 - y0;
    const inverse = 1 / (dx * dx + dy * dy || 1);
    const bottom = Math.min(this.height, Math.max(y0, y1) + reach);
    for (let y = Math.max(0, Math.floor(Math.min(y0, y1) - reach)); y < bottom; y++) {
      // Only the part of the segment within reach of this row can touch it.
      const enters = x0 + dx * (dy === 0 ? 0 : clamp((y + 0.5 - reach - y0) / dy));
      const leaves = x0 + dx * (dy === 0 ? 1 : clamp((y + 0.5 + reach - y0) / dy));
      const right = Math.min(this.width, Math.max(enters, leaves) + reach);
      for (let x = Math.max(0, Math.floor(Math.min(enters, leaves) - reach)); x < right; x++) {
        const along = clamp(((x + 0.5 - x0) * dx + (y + 0.5 - y0) * dy) * inverse);
        const offX = x + 0.5 - x0 - dx * along;
        const offY = y + 0.5 - y0 - dy * along;
        const share = (255 * clamp(reach - Math.sqrt(offX * offX + offY * offY))) | 0;
        const pixel = y * this.width + x;
        if (share <= coverage[pixel]) continue;
        if (coverage[pixel] === 0) touched.push(pixel);
        coverage[pixel] = share;
      }
    }
  }

  stroke(segments: readonly Segment[], thickness: number, colour: Colour, opacity = 1): void {
    this.coverage ??= new Uint8Array(this.width * this.height);
    const { coverage, pixels } = this;
    const touched: number[] = [];
    for (const segment of segments) this.cover(segment, thickness, coverage, touched);
    for (const pixel of touched) {
      const share = (coverage[pixel] / 255) * opacity;
      for (let k = 0; k < 3; k++) pixels[pixel * 3 + k] += (colour[k] - pixels[pixel * 3 + k]) * share + 0.5;
      coverage[pixel] = 0;
    }
  }

  /** `y` is the baseline. A dark halo keeps the text legible over anything. */
  write(
    text: string,
    x: number,
    y: number,
    { size = 10.5, colour = INK, anchor = 0, maxWidth = Infinity }: TextStyle = {},
  ): void {
    const { segments, width } = layOut(text);
    const scale = Math.min(size / CAP_HEIGHT, maxWidth / width);
    const left = x - anchor * width * scale;
    const placed = segments.map((segment) =>
      segment.map((value, at) => (at % 2 === 0 ? left + value * scale : y - 0.5 - (value - BASELINE) * scale)),
    );
    this.stroke(placed, scale * 0.85 + 2.5, PAPER, 0.3);
    this.stroke(placed, scale * 0.85, colour);
  }
}
