// The studio and the sea. They differ only in figures and pictures, so a change of light compiles no asset's shader.
import {
  DirectionalLight,
  Fog,
  MathUtils,
  Mesh,
  MeshLambertMaterial,
  PlaneGeometry,
  type Scene,
  Sphere,
  SpotLight,
  type Texture,
  Vector3,
  type WebGLRenderer,
} from 'three';
import type { Light } from './address.js';
import { glow, type Radiance, sky } from './backdrops.js';
import { Caustics } from './caustics.js';

interface Lamp {
  /** Degrees. */
  readonly from: readonly [azimuth: number, elevation: number];
  readonly colour: string;
  readonly intensity: number;
}

interface Rig {
  readonly key: Lamp;
  readonly rim: Lamp;
  /** So that no side is ever seen in the dark. */
  readonly turnsWithCamera: boolean;
  readonly caustics: number;
  readonly floor: string;
  /** Its colour, and the radii behind the asset's middle at which it hides everything. */
  readonly haze: readonly [string, number];
  background(): Texture;
  radiance(direction: Vector3): Radiance;
}

const toward = (azimuth: number, elevation: number): Vector3 =>
  new Vector3().setFromSphericalCoords(1, MathUtils.degToRad(90 - elevation), MathUtils.degToRad(azimuth));

/** Each has a direction, a radiance, and the cosine of the angle at which it ends. */
const SOFTBOXES = [
  [toward(-50, 42), 2.6, 0.88],
  [toward(175, 55), 2.2, 0.88],
  [toward(-95, 5), 1.6, 0.92],
  [toward(65, 5), 1.5, 0.86],
] as const;

const RIGS: Readonly<Record<Light, Rig>> = {
  studio: {
    key: { from: [-50, 44], colour: '#fff4e6', intensity: 2.1 },
    rim: { from: [140, 22], colour: '#cfe0ff', intensity: 1.1 },
    turnsWithCamera: true,
    caustics: 0,
    floor: '#4d5157',
    haze: ['#2b2f35', 1e5],
    background: () => glow(0.5, 0.75, ['#41464e', '#33373e', '#22252a']),
    radiance(direction) {
      let level = 0.13 + 0.22 * MathUtils.smoothstep(direction.y, -0.3, 0.5);
      for (const [centre, radiance, edge] of SOFTBOXES)
        level += radiance * MathUtils.smoothstep(direction.dot(centre), edge, (1 + edge) / 2);
      return [0.96 * level, level, 1.06 * level];
    },
  },
  underwater: {
    key: { from: [-10, 62], colour: '#b9f2ee', intensity: 4.2 },
    rim: { from: [200, 15], colour: '#2fa5d8', intensity: 0.8 },
    turnsWithCamera: false,
    caustics: 1,
    floor: '#6f7562',
    haze: ['#0a3f52', 5],
    background: () => glow(-0.25, 1.4, ['#2a94a6', '#125d74', '#09374b', '#04202f']),
    radiance({ y }) {
      const level = 0.12 + 0.5 * MathUtils.smoothstep(y, -0.4, 0.7) + 1.3 * MathUtils.smoothstep(y, 0.62, 0.8);
      return [0.16 * level * level, 0.66 * level, 0.85 * level];
    },
  },
};

/** In radii of the asset. */
const KEY_DISTANCE = 14;
const POOL_RADIUS = 2.6;
const MAX_SHADOW_PIXELS = 2048;
const WAVE_METRES = 0.9;

export class Lighting {
  private readonly key = new SpotLight();
  private readonly rim = new DirectionalLight();
  private readonly fog = new Fog(0);
  private readonly caustics = new Caustics();
  private readonly floor = new Mesh(
    new PlaneGeometry(2, 2).rotateX(-Math.PI / 2),
    new MeshLambertMaterial({
      transparent: true,
      depthWrite: false,
      alphaMap: glow(0.5, 0.5, ['#fff', '#fff', '#ddd', '#888', '#000']),
    }),
  );
  private readonly pictures = new Map<Rig, Pick<Scene, 'background' | 'environment'>>();
  private readonly sphere = new Sphere();
  private rig = RIGS.studio;

  constructor(
    private readonly scene: Scene,
    private readonly renderer: WebGLRenderer,
  ) {
    const { key, rim, floor } = this;
    Object.assign(key, { decay: 0, penumbra: 0.4, castShadow: true, map: this.caustics.texture });
    key.angle = Math.atan(POOL_RADIUS / KEY_DISTANCE);
    key.shadow.bias = -0.0006;
    rim.target = key.target;
    floor.receiveShadow = true;
    floor.renderOrder = -1;
    scene.fog = this.fog;
    scene.add(key, key.target, rim, floor);
  }

  /** A small picture needs only a small shadow map. */
  resize(picturePixels: number): void {
    const { shadow } = this.key;
    const side = Math.min(MAX_SHADOW_PIXELS, MathUtils.ceilPowerOfTwo(POOL_RADIUS * picturePixels));
    shadow.mapSize.setScalar(side);
    shadow.radius = Math.max(1, (3 * side) / MAX_SHADOW_PIXELS);
  }

  use(light: Light): void {
    this.rig = RIGS[light];
  }

  fit(sphere: Sphere, ground: number): void {
    const { center, radius } = this.sphere.copy(sphere);
    const { key, floor } = this;
    key.target.position.copy(center);
    key.shadow.camera.near = (KEY_DISTANCE - 4) * radius;
    key.shadow.camera.far = (KEY_DISTANCE + 6) * radius;
    key.shadow.camera.updateProjectionMatrix();
    floor.position.set(center.x, ground - radius * 0.002, center.z);
    floor.scale.setScalar(POOL_RADIUS * radius);
  }

  /** The camera's azimuth is in radians, and its distance in metres. */
  update(azimuth: number, distance: number, seconds: number): void {
    const { rig, scene, fog } = this;
    const { center, radius } = this.sphere;
    const pictures = this.pictures.get(rig) ?? { background: rig.background(), environment: sky(rig.radiance) };
    this.pictures.set(rig, pictures);
    Object.assign(scene, pictures);
    const turn = rig.turnsWithCamera ? azimuth : 0;
    scene.environmentRotation.y = turn;
    for (const name of ['key', 'rim'] as const) {
      const { from, colour, intensity } = rig[name];
      const direction = toward(from[0] + MathUtils.radToDeg(turn), from[1]);
      this[name].position.copy(center).addScaledVector(direction, KEY_DISTANCE * radius);
      this[name].color.set(colour);
      this[name].intensity = intensity;
    }
    this.key.shadow.normalBias = (16 * radius) / this.key.shadow.mapSize.x;
    this.floor.material.color.set(rig.floor);
    fog.color.set(rig.haze[0]);
    fog.near = distance - 1.5 * radius;
    fog.far = distance + rig.haze[1] * radius;
    // Waves keep their size in metres while the picture has the pixels for it.
    const waves = MathUtils.clamp((2 * Math.PI * POOL_RADIUS * radius) / WAVE_METRES, 18, 44);
    this.caustics.draw(this.renderer, rig.caustics, waves, seconds);
  }
}
