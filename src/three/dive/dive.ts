// A canvas in which a scene's route is flown, or it is swum freely. The viewer and a web build both show one.
import { PerspectiveCamera, Scene, Vector3 } from 'three';
import type { Seascape } from '../scene/seascape.js';
import { obstaclesOf } from './obstacles.js';
import { createRenderer } from './renderer.js';
import { Strokes } from './strokes.js';
import { Swimmer } from './swimmer.js';

const ROUTE_SPEED = 1.5;
const NEAR = 0.1;
const MAX_PIXEL_RATIO = 1.5;
/** Seconds. A page that was hidden goes on from where it was. */
const LONGEST_STEP = 0.25;

/** `seconds` is the time since the last frame. */
export type FrameListener = (seconds: number) => void;

export class Dive {
  readonly renderer = createRenderer();
  readonly scene = new Scene();
  readonly camera = new PerspectiveCamera();
  /** Called before each frame is drawn, and after. */
  readonly beforeFrame: FrameListener[] = [];
  readonly afterFrame: FrameListener[] = [];
  /** Called when the user takes the route again, or has come to rest off it. */
  onSettled = (): void => {};
  seascape?: Seascape;
  /** Of motion, and so of the flight. */
  seconds = 0;
  /** Only the swimmer moves then, and a frame is drawn only when something has changed. */
  isPaused = false;
  isFlying = true;
  private readonly swimmer = new Swimmer(this.camera);
  private readonly strokes: Strokes;
  private readonly shadows = { calls: 0, triangles: 0 };
  private isSwimming = false;
  private size = '';
  private frame: number | undefined;
  private lastFrame: number | undefined;

  constructor(private readonly holder: HTMLElement) {
    const { domElement: canvas, shadowMap, info } = this.renderer;
    holder.prepend(canvas);
    this.strokes = new Strokes(canvas, {
      onStroke: () => this.takeOver(),
      onTurn: (right, down) => {
        this.swimmer.turn(right, down);
        this.takeOver();
      },
      onRoute: () => {
        this.fly();
        this.onSettled();
      },
    });
    // three counts the shadow map's draws in with the picture's.
    const drawShadows = shadowMap.render;
    shadowMap.render = (...args) => {
      drawShadows.apply(shadowMap, args);
      Object.assign(this.shadows, { calls: info.render.calls, triangles: info.render.triangles });
    };
    canvas.addEventListener('webglcontextrestored', () => this.redraw());
    new ResizeObserver(() => this.redraw()).observe(holder);
  }

  /** Takes the scene over, and frees the last. */
  present(seascape: Seascape | undefined): void {
    this.seascape?.removeFromParent().dispose();
    this.seascape = seascape;
    this.renderer.domElement.hidden = !seascape;
    this.swimmer.obstacles = seascape ? obstaclesOf(seascape) : [];
    if (!seascape) return;
    const { fieldOfView, reach } = seascape.manifest;
    Object.assign(this.camera, { fov: fieldOfView, near: NEAR, far: reach }).updateProjectionMatrix();
    this.scene.add(seascape);
    this.redraw();
  }

  fly(): void {
    this.hold(true);
  }

  /** Leaves the route, for this place. */
  look(position: readonly number[], target: readonly number[]): void {
    this.camera.position.fromArray(position);
    this.camera.lookAt(new Vector3().fromArray(target));
    this.hold(false);
  }

  private hold(isFlying: boolean): void {
    this.isFlying = isFlying;
    this.isSwimming = false;
    this.swimmer.stop();
    this.redraw();
  }

  private takeOver(): void {
    this.isFlying = false;
    this.isSwimming = true;
    this.redraw();
  }

  /** What the last frame drew, in words. */
  get figures(): string {
    const { shadows } = this;
    const { calls, triangles } = this.renderer.info.render;
    const counted = (faces: number, draws: number): string =>
      `${faces.toLocaleString('en')} triangles in ${draws} draws`;
    const seen = counted(triangles - shadows.triangles, calls - shadows.calls);
    return shadows.calls ? `${seen}, and for shadows ${counted(shadows.triangles, shadows.calls)}` : seen;
  }

  redraw(): void {
    this.frame ??= requestAnimationFrame((now) => {
      this.frame = undefined;
      this.draw(now);
    });
  }

  private fit(): void {
    const size = [
      this.holder.clientWidth,
      this.holder.clientHeight,
      Math.min(MAX_PIXEL_RATIO, devicePixelRatio),
    ] as const;
    if (size.join() === this.size) return;
    this.size = size.join();
    this.renderer.setDrawingBufferSize(...size);
    Object.assign(this.camera, { aspect: size[0] / size[1] }).updateProjectionMatrix();
  }

  private move(seascape: Seascape, step: number): void {
    const { swimmer, strokes } = this;
    if (!this.isPaused) this.seconds += step;
    seascape.ambience.time = this.seconds;
    if (this.isFlying) seascape.followRoute(this.camera, (ROUTE_SPEED * this.seconds) % seascape.routeMetres);
    if (!this.isSwimming) return;
    swimmer.swim(strokes.stroke, step, seascape);
    this.isSwimming = swimmer.isMoving || strokes.isHeld;
    if (!this.isSwimming) this.onSettled();
  }

  private draw(now: number): void {
    const { seascape, lastFrame = now } = this;
    this.lastFrame = undefined;
    if (!seascape || !this.holder.clientHeight) return;
    const step = Math.min(LONGEST_STEP, (now - lastFrame) / 1000);
    this.fit();
    this.move(seascape, step);
    for (const listener of this.beforeFrame) listener(step);
    this.renderer.render(this.scene, this.camera);
    for (const listener of this.afterFrame) listener(step);
    if (this.isPaused && !this.isSwimming) return;
    this.lastFrame = now;
    this.redraw();
  }
}
