import { Vector3 } from 'three';

/** What all the assets of one loader share. */
export class Ambience {
  /** Seconds. Advance it to make plants sway, their light pulse and levels fade. */
  time = 0;
  /** In the world. At length 1 a plant sways as far as its manifest allows; it never sways further. */
  readonly current = new Vector3(0.8, 0, 0.6);
  /** Multiplies all the light that assets give off. */
  glow = 1;
  /** Multiplies the distances at which levels switch. */
  lodBias = 1;
  /** How long one level takes to dither into the next. At 0 they switch at once. */
  fadeSeconds = 0.3;
}
