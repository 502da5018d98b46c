import {
  FileLoader,
  Loader,
  type MeshStandardMaterial,
  type Object3D,
  SkinnedMesh,
  Sphere,
  Texture,
  Vector3,
} from 'three';
import { type GLTF, GLTFLoader, type GLTFLoaderPlugin, type GLTFParser } from 'three/addons/loaders/GLTFLoader.js';
import type { KTX2Loader } from 'three/addons/loaders/KTX2Loader.js';
import { decodeManifest, type Manifest } from '../formats/manifest.js';
import { decodeScene } from '../formats/scene.js';
import { InputError, messageOf } from '../io/errors.js';
import type { ColliderShape } from '../model/model.js';
import { Ambience } from './ambience.js';
import { Asset, boundsOf, meshesOf } from './asset.js';
import { Impostor } from './impostor.js';
import { ANISOTROPY, PackageMaps, type SharedMaps } from './maps.js';
import { PackageMaterials } from './materials.js';
import type { VertexAnimation } from './motion.js';
import { type Layout, nameNodes, playableNames } from './names.js';
import { loadAssets, type OnProgress } from './scene/load-assets.js';
import { Seascape } from './scene/seascape.js';
import { withDecoders } from './web.js';

/** Seconds. A pose has one key, and three cannot loop a clip of no length. */
const SHORTEST_CLIP = 0.001;

/** The GLB names each surface's first layer for other viewers. Ours come from the manifest, once for all packages. */
const withoutSharedMaps = ({ json }: GLTFParser): GLTFLoaderPlugin => ({
  name: 'meshkiln',
  beforeRoot() {
    for (const texture of json.textures ?? []) {
      const { source } = texture.extensions?.EXT_texture_webp ?? texture.extensions?.KHR_texture_basisu ?? texture;
      // three's own readers of those extensions would come first.
      if (json.images[source].uri) Object.assign(texture, { isShared: true, extensions: undefined });
    }
    return null;
  },
  loadTexture: (index) => (json.textures[index].isShared ? (Promise.resolve(null) as Promise<never>) : null),
});

/** The package's root, with the levels that lie outside the scene put under it. */
async function wholeRoot({ scene, parser }: GLTF, manifest: Manifest, { levels }: Layout): Promise<Object3D> {
  const [root] = scene.children;
  for (const [at, level] of manifest.levels.entries()) {
    const name = `VIS_${manifest.id}_${level.name}`;
    if (levels[at] === undefined) throw new Error(`it has no ${name}`);
    root.add(Object.assign(await parser.getDependency('node', levels[at]), { name }));
  }
  root.name = `GEN_${manifest.id}`;
  return root;
}

async function parse(glb: ArrayBuffer, manifest: Manifest, ktx2?: KTX2Loader): Promise<{ gltf: GLTF; layout: Layout }> {
  let layout: Layout | undefined;
  const gltf = await (await withDecoders(new GLTFLoader(), manifest, ktx2))
    .register((parser) => {
      layout = nameNodes(parser.json, manifest.imported);
      return withoutSharedMaps(parser);
    })
    .parseAsync(glb, '');
  for (const [at, name] of playableNames(manifest.clips).entries()) {
    const clip = gltf.animations[at];
    Object.assign(clip, { name, duration: Math.max(clip.duration, SHORTEST_CLIP) });
  }
  return { gltf, layout: layout as Layout };
}

async function shapeOf(
  { name, shape, size }: Manifest['colliders'][number],
  parser: GLTFParser,
): Promise<ColliderShape> {
  if (shape === 'box') return { type: shape, size: [size[0], size[1], size[2]] };
  if (shape === 'sphere') return { type: shape, radius: size[0] };
  if (shape === 'capsule') return { type: shape, radius: size[0], height: size[1] };
  const [{ attributes, indices }] = parser.json.meshes.findLast(
    (mesh: { name: string }) => mesh.name === name,
  ).primitives;
  const [points, corners] = await Promise.all(
    [attributes.POSITION, indices].map((index) => parser.getDependency('accessor', index)),
  );
  const positions = Float32Array.from({ length: points.count * 3 }, (_, at) =>
    points.getComponent(Math.floor(at / 3), at % 3),
  );
  return { type: shape === 'trimesh' ? shape : 'convex', positions, indices: Uint32Array.from(corners.array) };
}

async function vatOf(
  { vats, files }: Manifest,
  level: string,
  maps: PackageMaps,
): Promise<VertexAnimation | undefined> {
  const vat = vats.find((report) => report.level === level);
  if (!vat) return undefined;
  return {
    maps: await maps.data([vat.high, vat.low, vat.normal].flatMap((name) => files.filter(({ path }) => path === name))),
    rowsPerFrame: vat.rowsPerFrame,
    min: new Vector3(...vat.offsetMin),
    max: new Vector3(...vat.offsetMax),
  };
}

function texturesOf(root: Object3D): Texture[] {
  const values = meshesOf(root).flatMap(({ material }) => Object.values(material as MeshStandardMaterial));
  return [...new Set(values.filter((value) => value instanceof Texture))];
}

function prepareMeshes(root: Object3D, manifest: Manifest): void {
  const whole = boundsOf(manifest).getBoundingSphere(new Sphere());
  root.updateMatrixWorld(true);
  for (const mesh of meshesOf(root)) {
    const { geometry } = mesh;
    if (manifest.maskAttribute === 'COLOR_0' && geometry.hasAttribute('color'))
      geometry.setAttribute('_mask', geometry.attributes.color).deleteAttribute('color');
    // three culls by a sphere, which must hold whatever the shader does to the vertices.
    geometry.computeBoundingSphere();
    if (manifest.sway) (geometry.boundingSphere as Sphere).radius += manifest.sway / mesh.scale.x;
    if (mesh instanceof SkinnedMesh)
      mesh.boundingSphere = whole.clone().applyMatrix4(mesh.matrixWorld.clone().invert());
    else if (manifest.vats.length) geometry.boundingSphere = whole;
  }
  for (const texture of texturesOf(root)) texture.anisotropy = ANISOTROPY;
}

export class AssetLoader extends Loader<Asset> {
  readonly ambience = new Ambience();
  /** Set it to false before loading to draw an HLOD's cards, and not its impostor. */
  impostors = true;
  private readonly shared: SharedMaps = new Map();
  private ktx2?: KTX2Loader;

  private readonly fetch = async (url: string): Promise<Uint8Array<ArrayBuffer>> => {
    const file = new FileLoader(this.manager)
      .setResponseType('arraybuffer')
      .setRequestHeader(this.requestHeader)
      .setWithCredentials(this.withCredentials);
    try {
      return new Uint8Array((await file.loadAsync(url)) as ArrayBuffer);
    } catch (error) {
      throw new InputError(`${url}: it cannot be fetched: ${messageOf(error)}`);
    }
  };

  /** For an export with `--ktx2`. Call its `detectSupport` first. */
  setKTX2Loader(loader: KTX2Loader): this {
    this.ktx2 = loader;
    return this;
  }

  override load(
    url: string,
    onLoad: (asset: Asset) => void,
    _?: unknown,
    onError: (error: unknown) => void = console.error,
  ): void {
    this.loadAsync(url).then(onLoad, onError);
  }

  /** `url` is a package's folder, its GLB or its manifest. */
  override loadAsync(url: string): Promise<Asset> {
    return this.loadPackage(this.path + url);
  }

  /** `url` is a scene's folder or its manifest. It sets the ambience's `current` and `lodBias` to the scene's. */
  async loadScene(url: string, onProgress?: OnProgress): Promise<Seascape> {
    const whole = this.path + url;
    const [, folder, name] =
      /^(.*\/|)(SCN_\w+)\.manifest$/.exec(whole) ?? /^((?:.*\/)?(SCN_\w+)\/)$/.exec(whole.replace(/\/?$/, '/')) ?? [];
    if (!name) throw new InputError(`${whole}: it is not a scene; name a folder such as out/SCN_shallows_1`);
    const manifestUrl = `${folder}${name}.manifest`;
    const manifest = decodeScene(await this.fetch(manifestUrl), manifestUrl);
    const beside = `${folder}../`.replace(/SCN_\w+\/\.\.\/$/, '');
    const ids = manifest.assets.map(({ id }) => id);
    const assets = await loadAssets(ids, (id) => this.loadPackage(`${beside}GEN_${id}`), onProgress);
    return new Seascape(manifest, assets, this.ambience);
  }

  private async loadPackage(whole: string): Promise<Asset> {
    const file = /^(.*\/|)(GEN_\w+)\.(?:glb|manifest)$/.exec(whole);
    const [, parent, name] = file ?? /^(.*\/|)(GEN_\w+)\/?$/.exec(whole) ?? [];
    if (!name) throw new InputError(`${whole}: it is not a package; name a folder such as out/GEN_rock_1`);
    const folder = file ? parent : `${parent}${name}/`;
    const manifestUrl = `${folder}${name}.manifest`;
    const manifest = decodeManifest(await this.fetch(manifestUrl), manifestUrl);
    const maps = new PackageMaps(this.shared, folder, this.fetch, manifest);
    const glbUrl = `${folder}GEN_${manifest.id}.glb`;
    try {
      return await this.assemble(manifest, glbUrl, maps);
    } catch (error) {
      await maps.release();
      throw error instanceof InputError ? error : new InputError(`${glbUrl}: it is damaged: ${messageOf(error)}`);
    }
  }

  private async assemble(manifest: Manifest, glbUrl: string, maps: PackageMaps): Promise<Asset> {
    const [{ gltf, layout }, materials, vats] = await Promise.all([
      this.fetch(glbUrl).then(({ buffer }) => parse(buffer, manifest, this.ktx2)),
      PackageMaterials.load(manifest, maps),
      Promise.all(manifest.levels.map(({ name }) => vatOf(manifest, name, maps))),
    ]);
    const root = await wholeRoot(gltf, manifest, layout);
    const shapes = await Promise.all(manifest.colliders.map((collider) => shapeOf(collider, gltf.parser)));
    prepareMeshes(root, manifest);
    const hlod = root.getObjectByName(`VIS_${manifest.id}_HLOD`) as Object3D;
    if (this.impostors) materials.impostor = await Impostor.load(hlod, gltf.parser);
    const dispose = (): void => {
      for (const { geometry } of meshesOf(root)) geometry.dispose();
      for (const texture of texturesOf(root)) texture.dispose();
      materials.dispose();
      void maps.release();
    };
    return new Asset({
      manifest,
      root,
      fittings: layout.fittings,
      clips: gltf.animations,
      shapes,
      vats,
      materials,
      ambience: this.ambience,
      dispose,
    });
  }
}
