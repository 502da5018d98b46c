// A canvas, a camera and the lights, round one asset.
import {
  Box3,
  NeutralToneMapping,
  type Object3D,
  PerspectiveCamera,
  Scene,
  Sphere,
  Spherical,
  Vector2,
  Vector3,
} from 'three';
import { type Asset, meshesOf } from '../../three/asset.js';
import { createRenderer } from '../../three/dive/renderer.js';
import type { Level, Light } from './address.js';
import { Lighting } from './lighting.js';

/** Degrees round and above; then the distance and the target, in terms of the asset's size, so that it suits any. */
export type Viewpoint = readonly [azimuth: number, elevation: number, away: number, x: number, y: number, z: number];

/** That of the proof pictures. */
export const HOME: Viewpoint = [35, 22, 1, 0, 0, 0];

const DEGREE = Math.PI / 180;
const LENS_DEGREES = 28;
const MARGIN = 1.04;
const CLOSE_FILL = 0.92;

function* restPoints(asset: Asset): Generator<Vector3> {
  const point = new Vector3();
  // An author's skin or morph targets may bend a mesh though no clip plays.
  for (const mesh of meshesOf(asset.levels[0].object)) {
    const { count } = mesh.geometry.attributes.position;
    for (let at = 0; at < count; at++) yield mesh.getVertexPosition(at, point).applyMatrix4(mesh.matrixWorld);
  }
}

export class Viewport {
  private readonly renderer = Object.assign(createRenderer(), { toneMapping: NeutralToneMapping });
  readonly canvas = this.renderer.domElement;
  readonly scene = new Scene();
  readonly camera = new PerspectiveCamera(LENS_DEGREES);
  readonly target = new Vector3();
  /** Round the asset at rest. */
  readonly sphere = new Sphere(new Vector3(), 1);
  private readonly lighting = new Lighting(this.scene, this.renderer);
  private asset?: Asset;

  /** `panes` lie side by side, and the camera's picture is one of them. */
  resize(width: number, height: number, pixelRatio: number, panes = 1): void {
    this.renderer.setDrawingBufferSize(width, height, pixelRatio);
    this.camera.aspect = width / panes / height;
    this.lighting.resize(Math.min(width / panes, height) * pixelRatio);
  }

  /** Shows it at LOD0, in place of the last. */
  present(asset: Asset | undefined): void {
    this.asset?.removeFromParent();
    this.asset = asset;
    if (!asset) return;
    this.scene.add(asset);
    this.showLevel('LOD0');
    const box = new Box3();
    for (const point of restPoints(asset)) box.expandByPoint(point);
    const { sphere } = this;
    sphere.set(box.getCenter(sphere.center), 0);
    for (const point of restPoints(asset)) sphere.radius = Math.max(sphere.radius, point.distanceTo(sphere.center));
    this.lighting.fit(sphere, (asset.animations.length ? asset.bounds : box).min.y);
  }

  showLevel(level: Level): void {
    const { asset } = this;
    if (!asset) return;
    asset.autoUpdate = level === 'auto';
    // Through the lens that the manifest's distances are stated for.
    this.camera.fov = asset.autoUpdate ? asset.manifest.lodFieldOfView : LENS_DEGREES;
    for (const [at, { object }] of asset.levels.entries()) object.visible = asset.manifest.levels[at]?.name === level;
  }

  light(light: Light): void {
    this.lighting.use(light);
  }

  /** Metres at which the asset fills the picture. */
  private get fullView(): number {
    const tangent = Math.tan((this.camera.fov * DEGREE) / 2) * Math.min(1, this.camera.aspect);
    return (MARGIN * this.sphere.radius) / Math.sin(Math.atan(tangent));
  }

  /** With `metres`, from that far away, at the point that levels are chosen by. */
  look([azimuth, elevation, away, ...shift]: Viewpoint, metres?: number): void {
    const { asset, camera, sphere, target } = this;
    if (asset && metres) target.copy(asset.subject.sphere.center);
    else target.fromArray(shift).multiplyScalar(sphere.radius).add(sphere.center);
    camera.position
      .setFromSphericalCoords(metres ?? away * this.fullView, (90 - elevation) * DEGREE, azimuth * DEGREE)
      .add(target);
    camera.lookAt(target);
  }

  /** Narrows the view to the asset's outline from where the camera is. */
  closeIn(): void {
    const { asset, camera } = this;
    if (!asset) return;
    camera.clearViewOffset();
    camera.updateMatrixWorld();
    const outline = new Box3();
    for (const point of restPoints(asset)) outline.expandByPoint(point.project(camera));
    const [middle, size] = [outline.getCenter(new Vector3()), outline.getSize(new Vector3())];
    const side = Math.max(size.x, size.y) / CLOSE_FILL;
    camera.setViewOffset(2, 2, 1 + middle.x - side / 2, 1 - middle.y - side / 2, side, side);
  }

  get viewpoint(): Viewpoint {
    const { camera, sphere, target } = this;
    const { radius, phi, theta } = new Spherical().setFromVector3(camera.position.clone().sub(target));
    const { x, y, z } = target.clone().sub(sphere.center).divideScalar(sphere.radius);
    return [theta / DEGREE, 90 - phi / DEGREE, radius / this.fullView, x, y, z];
  }

  /** Draws in place of the asset as it is shown: one of its levels, another object, or with null, the empty stage. */
  private drawOther(asset: Asset, other: Level | Object3D | null): void {
    const { autoUpdate, levels, manifest } = asset;
    const shown = levels.map(({ object }) => object.visible);
    const guest = typeof other === 'string' ? null : other;
    asset.autoUpdate = false;
    for (const [at, { object }] of levels.entries()) object.visible = manifest.levels[at]?.name === other;
    asset.visible = typeof other === 'string';
    if (guest) this.scene.add(guest);
    this.renderer.render(this.scene, this.camera);
    guest?.removeFromParent();
    for (const [at, { object }] of levels.entries()) object.visible = shown[at];
    Object.assign(asset, { autoUpdate, visible: true });
  }

  /** With `beside`, that has the left half and the asset the right. */
  draw(seconds: number, beside?: Level | Object3D | null): void {
    const { asset, camera, renderer, sphere } = this;
    const distance = camera.position.distanceTo(sphere.center);
    camera.near = Math.max(sphere.radius / 200, (distance - 2 * sphere.radius) / 8);
    camera.far = distance + 20 * sphere.radius;
    camera.updateProjectionMatrix();
    this.lighting.update(this.viewpoint[0] * DEGREE, distance, seconds);
    const { width, height } = renderer.getSize(new Vector2());
    const usePane = (left: number, wide: number): void => {
      renderer.setViewport(left, 0, wide, height);
      renderer.setScissor(left, 0, wide, height);
      renderer.setScissorTest(wide < width);
    };
    if (asset && beside !== undefined) {
      usePane(0, width / 2);
      this.drawOther(asset, beside);
      usePane(width / 2, width / 2);
    } else usePane(0, width);
    renderer.render(this.scene, camera);
  }
}
