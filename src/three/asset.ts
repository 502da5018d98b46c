import {
  type AnimationAction,
  type AnimationClip,
  AnimationMixer,
  Box3,
  type Camera,
  type Intersection,
  LOD,
  type Material,
  Mesh,
  type MeshStandardMaterial,
  Object3D,
  type Raycaster,
  SkinnedMesh,
  Sphere,
  Vector2,
  Vector3,
  Vector4,
} from 'three';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import type { Manifest } from '../formats/manifest.js';
import type { ColliderShape } from '../model/model.js';
import type { Ambience } from './ambience.js';
import { type Dither, ditherBy, WHOLE } from './dither.js';
import type { PackageMaterials } from './materials.js';
import { addMotion, type Motion, type VertexAnimation } from './motion.js';
import { type Subject, type Switching, switchingByCamera } from './switching.js';

export interface AssetCollider {
  /** Has the shape's pose, and follows the pivot or bone that carries it. */
  readonly node: Object3D;
  readonly shape: ColliderShape;
  readonly trigger: boolean;
  readonly layer: string;
}

/** A loaded package, which an asset and its clones share. */
export interface Template {
  readonly manifest: Manifest;
  /** Holds the four levels, the markers and the colliders' nodes. */
  readonly root: Object3D;
  /** For each marker and collider, its object's name. */
  readonly fittings: ReadonlyMap<string, string>;
  readonly clips: readonly AnimationClip[];
  /** In the manifest's order. */
  readonly shapes: readonly ColliderShape[];
  /** By level. */
  readonly vats: readonly (VertexAnimation | undefined)[];
  readonly materials: PackageMaterials;
  readonly ambience: Ambience;
  dispose(): void;
}

export const boundsOf = ({ boundsMin, boundsMax }: Manifest): Box3 =>
  new Box3(new Vector3(...boundsMin), new Vector3(...boundsMax));

export function meshesOf(root: Object3D): Mesh[] {
  const meshes: Mesh[] = [];
  root.traverse((object) => {
    if (object instanceof Mesh) meshes.push(object);
  });
  return meshes;
}

/** Its `levels` are LOD0, LOD1, LOD2, the HLOD, and an empty one for where it is culled. */
export class Asset extends LOD {
  readonly manifest: Manifest;
  /** In its own space. It holds every sway and every frame. */
  readonly bounds: Box3;
  /** Every socket, anchor, pivot and bone, by its whole name. */
  readonly markers: ReadonlyMap<string, Object3D>;
  /** By the name after `SOCKET_`. Each faces along its +Z, and a typed one has `userData.type` and `mates`. */
  readonly sockets: ReadonlyMap<string, Object3D>;
  readonly colliders: readonly AssetCollider[];
  /** What its levels are chosen by. */
  readonly subject: Subject;
  private readonly switchingFor: (camera: Camera) => Switching;
  /** For the camera that last saw it: the level that it shows or is fading to, and its blend. */
  private level = 0;
  private blend = 0;
  private readonly fade = { range: new Vector2() };
  private readonly mixer = new AnimationMixer(this);
  private readonly motions = new Map<Mesh, Motion>();
  private readonly playhead = new Vector4(0, 0, 0, 0);
  private action: AnimationAction | undefined;

  constructor(private readonly template: Template) {
    super();
    const { manifest, root, fittings, clips, shapes } = template;
    this.name = root.name;
    this.userData = structuredClone(root.userData);
    this.manifest = manifest;
    this.bounds = boundsOf(manifest);
    const sphere = this.bounds.getBoundingSphere(new Sphere());
    this.subject = { levels: this.levels, sphere, fieldOfView: manifest.lodFieldOfView, ambience: template.ambience };
    this.switchingFor = switchingByCamera(this.subject, 1);
    this.animations = [...clips];
    this.add(...clone(root).children);
    this.updateMatrixWorld(true);

    const named = (name: string): Object3D => this.getObjectByName(fittings.get(name) ?? name) as Object3D;
    this.markers = new Map(manifest.markers.map(({ name }) => [name, named(name)]));
    this.sockets = new Map(
      manifest.markers
        .filter(({ role }) => role === 'socket')
        .map(({ name }) => [name.replace('SOCKET_', ''), named(name)]),
    );
    this.colliders = manifest.colliders.map(({ name, trigger, layer }, at) => ({
      node: named(name),
      shape: shapes[at],
      trigger,
      layer,
    }));
    const levels = manifest.levels.map(({ name }) => named(`VIS_${manifest.id}_${name}`));
    for (const [index, level] of [...levels, new Object3D()].entries()) {
      const { distance, hysteresis } = manifest.levels[index - 1] ?? { distance: 0, hysteresis: 0 };
      // three takes the band's far side, and its width as a share of that.
      const far = distance + hysteresis / 2;
      this.addLevel(level, far, far && hysteresis / far);
      level.visible = index === 0;
      for (const mesh of meshesOf(level)) this.dress(mesh, index);
    }
  }

  private dress(mesh: Mesh, level: number): void {
    const { ambience, manifest, vats, materials } = this.template;
    const rest = mesh.matrixWorld.clone();
    const motion = { ambience, sway: manifest.sway, rest, vat: vats[level], playhead: this.playhead };
    this.motions.set(mesh, motion);
    Object.assign(mesh, materials.forMesh(mesh.material as MeshStandardMaterial, level, motion));
    mesh.castShadow = !('transmission' in mesh.material && mesh.material.transmission);
    mesh.receiveShadow = true;
    ditherBy(mesh, () => this.ditherOf(level));
  }

  private ditherOf(level: number): Dither {
    if (!this.isFading) return WHOLE;
    const share = this.blend % 1;
    if (level < this.blend) this.fade.range.set(share, 1);
    else this.fade.range.set(0, share);
    return this.fade;
  }

  /** Whether two levels share its pixels. Showing one by hand ends that. */
  get isFading(): boolean {
    const { levels, blend } = this;
    return blend % 1 > 0 && levels[Math.floor(blend)].object.visible && levels[Math.ceil(blend)].object.visible;
  }

  override update(camera: Camera): void {
    const switching = this.switchingFor(camera);
    switching.beginFrame(camera, 1);
    this.blend = switching.advance(0, this.matrixWorld);
    this.level = switching.levelOf(0);
    for (let at = 0; at < this.levels.length; at++) this.levels[at].object.visible = Math.abs(at - this.blend) < 1;
  }

  override getCurrentLevel(): number {
    return this.level;
  }

  /** Makes a material of your own sway, animate and fade as one of this asset's meshes does. */
  withMotion<M extends Material>(material: M, mesh: Mesh): M {
    const motion = this.motions.get(mesh);
    if (!motion) throw new Error(`${mesh.name} is no mesh of ${this.name}`);
    return addMotion(material, motion);
  }

  /** Loops a clip from its start, whether it moves parts, a skin or a vertex animation. With no name, it goes to rest. */
  play(name?: string): this {
    const clip = this.animations.find((known) => known.name === name);
    if (name !== undefined && !clip) {
      const names = this.animations.map((known) => known.name).join(', ');
      throw new Error(`${this.name} has no clip "${name}". ${names ? `It has: ${names}.` : 'It has none.'}`);
    }
    this.mixer.stopAllAction();
    this.action = clip && this.mixer.clipAction(clip).play();
    return this.advance(0);
  }

  advance(seconds: number): this {
    this.mixer.update(seconds);
    const { action } = this;
    const clip = this.manifest.clips.find((_, at) => this.animations[at] === action?.getClip());
    if (action && clip) this.playhead.set(clip.firstFrame, clip.frames, action.time / clip.seconds, 1);
    else this.playhead.setScalar(0);
    return this;
  }

  /** Hits the level that shows most. A plain LOD lets the ray go on to its hidden levels too. */
  override raycast(raycaster: Raycaster, hits: Intersection[]): boolean {
    const lesser =
      this.isFading && this.levels[this.blend % 1 < 0.5 ? Math.ceil(this.blend) : Math.floor(this.blend)].object;
    for (const child of this.children)
      if (child.visible && child !== lesser) raycaster.intersectObject(child, true, hits);
    return false;
  }

  /** Another at rest in the same place, with the same geometry and maps. It plays clips of its own. */
  override clone(): this {
    const twin = new Asset(this.template);
    twin.position.copy(this.position);
    twin.quaternion.copy(this.quaternion);
    twin.scale.copy(this.scale);
    return twin as this;
  }

  /** Frees the GPU memory of this asset and of all its clones. Tiles stay while another package uses them. */
  override dispose(): void {
    super.dispose?.();
    for (const mesh of this.motions.keys()) if (mesh instanceof SkinnedMesh) mesh.skeleton.dispose();
    this.template.dispose();
  }
}
