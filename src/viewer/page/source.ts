// An import's source, to stand beside its package.
import { type AnimationClip, AnimationMixer, Group, type Material, Texture } from 'three';
import { type GLTF, GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { meshesOf } from '../../three/asset.js';
import type { Manifest } from '../../three/index.js';
import { applyPatch } from '../../three/patch.js';
import type { Mode } from './address.js';
import { request } from './library.js';
import { Looks, MASK_MODES } from './looks.js';

/** It has no masks: all of it is open to the light. */
function unmasked<M extends Material>(material: M): M {
  applyPatch(material, { name: 'unmasked', fragment: { common: 'const vec4 vMask = vec4( 0.0, 0.0, 1.0, 1.0 );' } });
  return material;
}

export class SourceMesh extends Group {
  readonly triangles: number;
  private readonly looks: Looks;
  private readonly mixer = new AnimationMixer(this);
  private readonly clips: readonly AnimationClip[];

  static async load(manifest: Manifest): Promise<SourceMesh> {
    const glb = await (await request(`sources/${manifest.id}`)).arrayBuffer();
    return new SourceMesh(await new GLTFLoader().parseAsync(glb, ''), manifest);
  }

  private constructor({ scene, animations }: GLTF, manifest: Manifest) {
    super();
    const meshes = meshesOf(this.add(scene));
    for (const mesh of meshes) Object.assign(mesh, { castShadow: true, receiveShadow: true, frustumCulled: false });
    this.clips = animations;
    this.triangles = meshes.reduce((sum, { geometry }) => sum + (geometry.index?.count ?? 0) / 3, 0);
    this.looks = new Looks(manifest, meshes, new Set(meshes), unmasked);
  }

  /** `clip` is a place among the package's clips, which are its own too, or -1 for rest. */
  show(mode: Mode, clip: number, seconds: number): void {
    this.looks.show(MASK_MODES.includes(mode) ? 'clay' : mode);
    this.mixer.stopAllAction();
    // A pose has no length, and three cannot loop it.
    if (this.clips[clip]) this.mixer.clipAction(this.clips[clip]).play();
    this.mixer.update(this.clips[clip]?.duration ? seconds : 0);
  }

  override dispose(): void {
    super.dispose();
    this.looks.show('final');
    this.looks.dispose();
    for (const { geometry, material } of meshesOf(this)) {
      const textures = Object.values(material).filter((value) => value instanceof Texture);
      for (const owned of [geometry, material as Material, ...textures]) owned.dispose();
    }
  }
}
