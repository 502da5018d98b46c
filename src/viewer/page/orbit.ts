// The 3D view of one asset. It draws only when something has changed or is moving.
import { type AnimationClip, MathUtils } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { type Asset, AssetLoader } from '../../three/index.js';
import { type Address, AT_REST, type State } from './address.js';
import { Companion } from './companion.js';
import { div, fill } from './dom.js';
import { legendOf } from './legend.js';
import { Looks } from './looks.js';
import { Overlay } from './overlay.js';
import { SourceMesh } from './source.js';
import { HOME, type Viewpoint, Viewport } from './viewport.js';

const MAX_PIXEL_RATIO = 2;
/** What a frame counts for after a rest, so that a switch in it begins a fade. */
const FIRST_FRAME_MS = 1000 / 60;

function parseViewpoint(text: string): Viewpoint {
  const given = text.split(',').map(Number.parseFloat);
  const [azimuth, elevation, away, x, y, z] = HOME.map((usual, at) => (Number.isFinite(given[at]) ? given[at] : usual));
  return [azimuth, MathUtils.clamp(elevation, -89.9, 89.9), MathUtils.clamp(away, 0.01, 1e4), x, y, z];
}

function parseMetres(text: string): number | undefined {
  const metres = Number.parseFloat(text);
  return metres > 0 ? Math.min(metres, 1e5) : undefined;
}

const viewpointText = (viewpoint: Viewpoint): string => viewpoint.map((value) => Number(value.toFixed(3))).join();

/** The clip that the address asks for, or the first where the asset has no such clip. */
export const clipOf = (clips: readonly AnimationClip[], name: string): AnimationClip | undefined =>
  name === AT_REST ? undefined : (clips.find((clip) => clip.name === name) ?? clips[0]);

export class Orbit {
  private readonly loader = new AssetLoader().setPath('/files/');
  private readonly viewport = new Viewport();
  private readonly controls = new OrbitControls(this.viewport.camera, this.viewport.canvas);
  private readonly labels = div('labels');
  private readonly legend = div('legend');
  private shown?: { asset: Asset; looks: Looks; overlay: Overlay; companion: Companion };
  /** What was last shown. It is freed after the next frame, so that tiles and programs carry over. */
  private retired: { dispose(): void }[] = [];
  /** The `camera` and `distance` that the view was last aimed by. */
  private aimed: string | undefined;
  private size = '';
  private frame: number | undefined;
  private lastFrame: number | undefined;
  /** Of motion. */
  seconds = 0;

  constructor(
    private readonly holder: HTMLElement,
    private readonly address: Address,
    private readonly onFrame: () => void,
  ) {
    const { canvas, target } = this.viewport;
    holder.prepend(canvas, this.labels, this.legend);
    this.controls.target = target;
    this.controls.addEventListener('change', () => this.redraw());
    this.controls.addEventListener('end', () => {
      const camera = viewpointText(this.viewport.viewpoint);
      this.aimed = this.aimOf({ camera, distance: '' });
      address.change({ camera, distance: '' });
    });
    canvas.addEventListener('dblclick', () => address.change({ camera: '', distance: '' }));
    canvas.addEventListener('webglcontextrestored', () => this.redraw());
    new ResizeObserver(() => this.redraw()).observe(holder);
  }

  /** Whether the source that is asked for has yet to come. */
  get isWaiting(): boolean {
    return this.address.state.beside === 'source' && Boolean(this.shown?.companion.isLoading);
  }

  load(id: string): Promise<Asset> {
    return this.loader.loadAsync(`GEN_${id}`);
  }

  /** Takes the asset over, and frees the last. */
  present(asset: Asset | undefined): void {
    if (this.shown) this.retired.push(...Object.values(this.shown));
    this.shown?.companion.hide();
    if (asset?.manifest.id !== this.shown?.asset.manifest.id) this.seconds = 0;
    this.viewport.present(asset);
    const { radius } = this.viewport.sphere;
    this.shown = asset && {
      asset,
      looks: Looks.of(asset),
      overlay: new Overlay(asset, radius, this.labels),
      companion: new Companion(asset.manifest, this.holder, () => this.redraw()),
    };
    this.controls.minDistance = radius / 20;
    this.aimed = undefined;
    for (const part of [this.viewport.canvas, this.labels, this.legend]) part.hidden = !asset;
    this.redraw();
  }

  redraw(): void {
    this.frame ??= requestAnimationFrame((now) => {
      this.frame = undefined;
      this.draw(now);
    });
  }

  private aimOf({ camera, distance }: Pick<State, 'camera' | 'distance'>): string {
    return `${camera} ${distance} ${this.viewport.camera.fov}`;
  }

  private aim(panes: number): void {
    const { clientWidth, clientHeight } = this.holder;
    const size = [clientWidth, clientHeight, Math.min(MAX_PIXEL_RATIO, devicePixelRatio), panes] as const;
    // The controls take the cursor's place in the whole canvas.
    this.controls.zoomToCursor = panes === 1;
    const { camera, distance } = this.address.state;
    const aimed = this.aimOf({ camera, distance });
    if (size.join() === this.size && aimed === this.aimed) return;
    if (size.join() !== this.size) this.viewport.resize(...size);
    this.viewport.look(parseViewpoint(camera), parseMetres(distance));
    Object.assign(this, { size: size.join(), aimed });
  }

  private draw(now: number): void {
    const { viewport, shown, lastFrame = now - FIRST_FRAME_MS } = this;
    const { asset: id, mode, level, beside, light, clip: clipName, paused } = this.address.state;
    this.lastFrame = undefined;
    if (!shown || !id || !this.holder.clientHeight) return;
    const { asset, looks, overlay, companion } = shown;
    const { manifest } = asset;
    const clip = clipOf(asset.animations, clipName);
    const held = Number.isFinite(Number(paused)) ? Math.max(0, Number(paused)) : 0;
    this.seconds = paused ? held : this.seconds + (now - lastFrame) / 1000;
    this.loader.ambience.time = this.seconds;
    asset.play(clip?.name).advance(this.seconds);
    looks.show(mode);
    overlay.show(mode === 'colliders');
    if (level !== 'auto' || !asset.autoUpdate) viewport.showLevel(level);
    viewport.light(light);
    const other = companion.show(beside, mode, looks.hasGlass);
    if (other instanceof SourceMesh) other.show(mode, clip ? asset.animations.indexOf(clip) : -1, this.seconds);
    this.aim(other === undefined ? 1 : 2);
    viewport.draw(this.seconds, other);
    overlay.placeLabels(viewport.camera);
    for (const old of this.retired.splice(0)) old.dispose();

    const showing =
      level === 'auto' ? asset.getCurrentLevel() : manifest.levels.findIndex(({ name }) => name === level);
    const distance = level === 'auto' ? viewport.camera.position.distanceTo(asset.subject.sphere.center) : undefined;
    const lines = legendOf(manifest, { mode, level: showing, distance, hasGlass: looks.hasGlass });
    if (lines.map((line) => line.textContent).join('') !== this.legend.textContent) fill(this.legend, ...lines);
    this.onFrame();

    const glows = manifest.surface === 'organic' && !manifest.kept && manifest.levels[0].masks[1].most > 0;
    if (paused || !(asset.isFading || clip || manifest.sway > 0 || glows || light === 'underwater')) return;
    this.lastFrame = now;
    this.redraw();
  }
}
