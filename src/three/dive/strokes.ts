// What the keys, the mouse and fingers ask of a swimmer.
import { Vector3 } from 'three';

/** By a key's place, so that they lie alike on any keyboard. */
const WAYS: Readonly<Record<string, Vector3 | undefined>> = Object.fromEntries(
  Object.entries({
    'KeyW ArrowUp': new Vector3(0, 0, -1),
    'KeyS ArrowDown': new Vector3(0, 0, 1),
    'KeyA ArrowLeft': new Vector3(-1, 0, 0),
    'KeyD ArrowRight': new Vector3(1, 0, 0),
    KeyE: new Vector3(0, 1, 0),
    KeyQ: new Vector3(0, -1, 0),
  }).flatMap(([codes, way]) => codes.split(' ').map((code) => [code, way])),
);
const HURRY = 3;
/** For a drag over the picture's height. */
const RADIANS = 1.8;

export const STROKES_HINT =
  'Drag to look. W A S D or a second finger swims, Q and E sink and rise, Shift hurries. R flies the route.';

export interface StrokeListener {
  onStroke(): void;
  /** In radians. */
  onTurn(right: number, down: number): void;
  onRoute(): void;
}

export class Strokes {
  private readonly keys = new Set<string>();
  /** Where each was last, the first to come down first. */
  private readonly pointers = new Map<number, PointerEvent>();
  private hurries = false;

  /** Keys count only while the canvas is shown. */
  constructor(canvas: HTMLCanvasElement, listener: StrokeListener) {
    addEventListener('keydown', (event) => {
      const { code, target, ctrlKey, metaKey, altKey } = event;
      const isTyped = target instanceof Element && target.matches('input, select, textarea, [contenteditable]');
      this.hurries = event.shiftKey;
      if (isTyped || ctrlKey || metaKey || altKey || !canvas.clientHeight) return;
      if (code === 'KeyR') listener.onRoute();
      if (!WAYS[code]) return;
      event.preventDefault();
      this.keys.add(code);
      listener.onStroke();
    });
    addEventListener('keyup', ({ code, shiftKey }) => {
      this.hurries = shiftKey;
      this.keys.delete(code);
    });
    addEventListener('blur', () => this.keys.clear());
    canvas.style.touchAction = 'none';
    canvas.addEventListener('pointerdown', (event) => {
      canvas.setPointerCapture(event.pointerId);
      if (this.pointers.set(event.pointerId, event).size > 1) listener.onStroke();
    });
    canvas.addEventListener('pointermove', (event) => {
      const last = this.pointers.get(event.pointerId);
      if (!last) return;
      const [first] = this.pointers.set(event.pointerId, event).keys();
      const perPixel = RADIANS / canvas.clientHeight;
      if (first === event.pointerId)
        listener.onTurn(perPixel * (event.clientX - last.clientX), perPixel * (event.clientY - last.clientY));
    });
    for (const type of ['pointerup', 'pointercancel'] as const)
      canvas.addEventListener(type, ({ pointerId }) => {
        if (this.pointers.delete(pointerId)) listener.onStroke();
      });
  }

  get isHeld(): boolean {
    return this.keys.size + this.pointers.size > 0;
  }

  get stroke(): Vector3 {
    const sum = new Vector3(0, 0, this.pointers.size > 1 ? -1 : 0);
    for (const code of this.keys) sum.add(WAYS[code] as Vector3);
    return sum.setLength(this.hurries ? HURRY : 1);
  }
}
