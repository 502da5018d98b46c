// A scene's water: its sun, its lamps and its backdrop, and what it does to a material.
import {
  BufferGeometry,
  type Camera,
  type DataTexture,
  DirectionalLight,
  Frustum,
  type Material,
  Matrix4,
  Mesh,
  MeshPhysicalMaterial,
  Object3D,
  Quaternion,
  ShaderMaterial,
  Vector2,
  Vector3,
  Vector4,
  WebGLCoordinateSystem,
} from 'three';
import type { SceneManifest } from '../../formats/scene.js';
import type { Ambience } from '../ambience.js';
import { meshesOf } from '../asset.js';
import { applyPatch, live, type Patch } from '../patch.js';
import type { Lamps } from './lamps.js';
import { BACKDROP_CODE, GLASS_FRAGMENT, WATER_CODE } from './water-shader.js';

/** Metres: the radius of the sun's shadow map, how far ahead of the eye its middle is, and how far off the sun stands. */
const [SHADOW_RADIUS, SHADOW_AHEAD, SUN_DISTANCE] = [24, 16, 80];
const SHADOW_PIXELS = 2048;

const frustum = new Frustum();
const toView = new Matrix4();
const matrix = new Matrix4();
const eye = new Vector3();

function sunOf({ sun: color }: SceneManifest['water']): DirectionalLight {
  // At this intensity a white face that is turned to it shows its colour.
  const sun = new DirectionalLight(undefined, Math.PI);
  const [near, far] = [-SHADOW_RADIUS, SHADOW_RADIUS];
  sun.color.fromArray(color);
  sun.castShadow = true;
  sun.shadow.mapSize.setScalar(SHADOW_PIXELS);
  Object.assign(sun.shadow, { normalBias: 0.025, bias: -0.00005, radius: 1.5, intensity: 0.95 });
  Object.assign(sun.shadow.camera, { left: near, right: far, bottom: near, top: far, far: 2 * SUN_DISTANCE });
  return sun;
}

function backdropOf(uniforms: Patch['uniforms']): Mesh<BufferGeometry, ShaderMaterial> {
  const corners = [new Vector2(-1, -1), new Vector2(3, -1), new Vector2(-1, 3)];
  const material = new ShaderMaterial({ ...BACKDROP_CODE, uniforms, depthWrite: false });
  const backdrop = new Mesh(new BufferGeometry().setFromPoints(corners), material);
  // After what is opaque, so that only the pixels which are left are shaded.
  return Object.assign(backdrop, { name: 'backdrop', frustumCulled: false, renderOrder: 1, raycast: () => {} });
}

export class Water extends Object3D {
  readonly sun: DirectionalLight;
  /** Open water, behind everything. */
  readonly backdrop: Mesh<BufferGeometry, ShaderMaterial>;
  /** A factor on the diver's lamp, which is held beside the camera. */
  lamp = 1;
  /** Whether its materials expose their light as the route's pictures do, where the renderer maps no tones. */
  film = true;
  private readonly toSun: Vector3;
  /** From the shadow map's axes to the scene's. */
  private readonly sunward: Quaternion;
  private readonly viewToScene = new Matrix4();
  private readonly lens = new Vector2();
  private readonly shadowed = new Vector4();
  private readonly uniforms: Patch['uniforms'];
  private readonly submerged = new WeakSet<Material>();
  private readonly glass = new WeakSet<Material>();

  constructor(
    { water, reach, size }: SceneManifest,
    private readonly ambience: Ambience,
    private readonly lamps: Lamps,
    private readonly canopy: DataTexture,
  ) {
    super();
    const sun = sunOf(water);
    const [sunlight, { width }] = [sun.color.clone(), canopy.image];
    this.name = 'water';
    this.sun = sun;
    this.toSun = new Vector3(...water.toSun).normalize();
    this.sunward = new Quaternion().setFromRotationMatrix(matrix.lookAt(this.toSun, new Vector3(), this.up));
    this.uniforms = {
      mkWater: { value: { ...water, toSun: this.toSun, reach } },
      mkViewToScene: { value: this.viewToScene },
      mkLens: { value: this.lens },
      mkWaterTime: live(() => ambience.time),
      mkFilm: live(() => this.film),
      mkCanopy: { value: canopy },
      mkCanopyScale: { value: (width - 1) / width / size },
      mkLamps: { value: lamps.vectors },
      mkLampCount: live(() => lamps.count),
      mkSun: live(() => sunlight.copy(sun.color).multiplyScalar(sun.intensity)),
      mkShadowed: { value: this.shadowed },
    };
    this.backdrop = backdropOf(this.uniforms);
    this.add(sun, sun.target, this.backdrop);
  }

  /** Gives every material under an object this water's haze and light, for good. Glass is blended from then on. */
  submerge<Root extends Object3D>(root: Root): Root {
    for (const mesh of meshesOf(root)) {
      const materials = [mesh.material].flat();
      for (const material of materials) if (!this.submerged.has(material)) this.soak(material);
      if (materials.some((material) => this.glass.has(material))) mesh.castShadow = false;
    }
    return root;
  }

  private soak(material: Material): void {
    if (material instanceof MeshPhysicalMaterial && material.transmission > 0) {
      const uniforms = { mkClearness: { value: material.transmission } };
      Object.assign(material, { transmission: 0, transparent: true, depthWrite: false });
      this.glass.add(applyPatch(material, { name: 'glass', uniforms, fragment: GLASS_FRAGMENT }));
    }
    this.submerged.add(applyPatch(material, { name: 'water', uniforms: this.uniforms, ...WATER_CODE }));
    Object.assign(material, { fog: false, needsUpdate: true });
  }

  /** Before each camera's frame. */
  follow(camera: Camera): void {
    const { viewToScene, sun, sunward } = this;
    const projection = camera.projectionMatrix.elements;
    toView.multiplyMatrices(camera.matrixWorldInverse, this.matrixWorld);
    eye.setFromMatrixPosition(viewToScene.copy(toView).invert());
    // A parallel view has no vignette.
    this.lens.set(projection[0], projection[5]).multiplyScalar(-projection[11]);
    matrix.multiplyMatrices(camera.projectionMatrix, toView);
    frustum.setFromProjectionMatrix(matrix, WebGLCoordinateSystem, camera.reversedDepth);
    this.lamps.choose(eye, frustum, toView, this.lamp, this.ambience.glow);

    // The map moves by whole texels, or the edges of shadows would crawl.
    const texel = (2 * SHADOW_RADIUS) / sun.shadow.mapSize.x;
    const middle = sun.target.position.set(0, 0, -SHADOW_AHEAD).applyMatrix4(viewToScene);
    middle.applyQuaternion(sunward.invert()).divideScalar(texel).round().multiplyScalar(texel);
    middle.applyQuaternion(sunward.invert());
    this.shadowed.set(middle.x, middle.y, middle.z, SHADOW_RADIUS);
    sun.position.copy(middle).addScaledVector(this.toSun, SUN_DISTANCE);
    this.updateMatrixWorld();
  }

  override dispose(): void {
    super.dispose?.();
    for (const held of [this.sun, this.canopy, this.backdrop.geometry, this.backdrop.material]) held.dispose();
  }
}
