import { basename } from 'node:path';
import type * as gltf from '@gltf-transform/core';
import { z } from 'zod';
import { InputError, messageOf, need } from '../../io/errors.js';
import type { AuthoredImage } from '../../model/authored.js';
import { ASSET_CLASSES, LEVEL_NAMES, SURFACE_KINDS } from '../../model/kinds.js';
import type { Collider, ColliderShape, Image, Level, Marker, Model, PartNode, Primitive } from '../../model/model.js';
import { MARKER_ROLES, PAGE_SOURCES, type PageSource } from '../../model/model.js';
import { pageSourceOf } from '../../model/walk.js';
import { authoredImage } from '../authored-image.js';
import { once } from '../once.js';
import { LEVEL_FILE } from '../package.js';
import { decodePng, lazyPng } from '../png.js';
import { checkHeader, checkMapSizes } from './bounds.js';
import { BodyExtension, LodExtension, type PhysicsShape, ShapeExtension } from './extensions.js';
import { readImpostor } from './impostor.js';
import { PackageIO } from './io.js';
import { readMaterial } from './materials.js';
import { readMotion, readMotionStreams } from './motion.js';
import { extrasOf, poseOf, TreeReader } from './tree.js';

const PNG_DEPTH_OFFSET = 24;
const TRIANGLES = 4;
/** The URI by which the reader asks for the GLB itself. No shared map has an empty one. */
const THE_GLB = '';

const identitySchema = z.object({
  class: z.enum(ASSET_CLASSES),
  surface: z.enum(SURFACE_KINDS),
  imported: z.boolean().default(false),
  kept: z.boolean().optional(),
  ground: z.boolean().optional(),
  sway: z.number().optional(),
});

const point = z.tuple([z.number(), z.number(), z.number()]);
const vatUri = z.string().regex(/^vat\/TX_\w+\.png$/);
const vatSchema = z.object({
  high: vatUri,
  low: vatUri,
  normal: vatUri,
  rowsPerFrame: z.int().positive(),
  min: point,
  max: point,
});

const isUnscaled = (node: gltf.Node): boolean => node.getScale().every((factor) => factor === 1);

function floats(primitive: gltf.Primitive, semantic: string, type: gltf.GLTF.AccessorType): Float32Array {
  const accessor = primitive.getAttribute(semantic);
  const array = accessor?.getArray();
  need(array instanceof Float32Array && accessor?.getType() === type, `a primitive has no float ${type} ${semantic}`);
  return array;
}

function indicesOf(primitive: gltf.Primitive): Uint32Array {
  const indices = primitive.getIndices()?.getArray();
  need(indices && primitive.getMode() === TRIANGLES, 'a primitive is not an indexed triangle list');
  return new Uint32Array(indices);
}

/** `lazily` is for a reader that may need no pixels, and does not judge them. */
export type Decoding = 'now' | 'lazily';

function imageOf(name: string, bytes: Uint8Array | null, uri: string, when: Decoding): Image {
  need(bytes?.[PNG_DEPTH_OFFSET] === 8, `the map ${name} is not an 8-bit PNG`);
  try {
    return Object.assign(when === 'now' ? decodePng(bytes) : lazyPng(() => bytes), { name, ...(uri && { uri }) });
  } catch (error) {
    throw new InputError(`the map ${name} is not a whole PNG (${messageOf(error)})`);
  }
}

function shapeOf(shape: PhysicsShape): ColliderShape {
  switch (shape.type) {
    case 'box':
      return { type: 'box', size: shape.box.size };
    case 'sphere':
      return { type: 'sphere', radius: shape.sphere.radius };
    case 'capsule':
      return { type: 'capsule', radius: shape.capsule.radiusTop, height: shape.capsule.height };
    case 'convex':
    case 'trimesh': {
      const primitives = shape.mesh?.listPrimitives();
      need(primitives?.length === 1, `a ${shape.type} collider does not name a mesh of one primitive`);
      return {
        type: shape.type,
        positions: floats(primitives[0], 'POSITION', 'VEC3'),
        indices: indicesOf(primitives[0]),
      };
    }
  }
}

/** What a GLB has no field for. A manifest holds it. */
export interface Facts {
  readonly levels: readonly { readonly page: string; readonly causes?: string }[];
  readonly markers: readonly { readonly name: string; readonly role: string }[];
}

export const factsOf = ({ levels, markers }: Model): Facts => ({
  levels: levels.map((level) => ({ page: pageSourceOf(level), causes: level.causes?.uri })),
  markers,
});

class Reader {
  /** That of the level in hand. */
  private page: PageSource = 'painted';
  private maskAttribute: Model['maskAttribute'] | undefined;
  private imported = false;
  private readonly tree: TreeReader;

  constructor(
    private readonly document: gltf.Document,
    private readonly json: gltf.GLTF.IGLTF,
    private readonly facts: Facts,
    private readonly load: (uri: string) => Uint8Array,
    private readonly decoded: readonly Image[],
    private readonly when: Decoding,
  ) {
    const textures = document.getRoot().listTextures();
    const imageAt = once((index: number) => {
      const [name, file] = [textures[index]?.getName(), textures[index]?.getImage()];
      need(file, `image ${index} is missing`);
      const known = decoded.find((image) => 'file' in image && Buffer.compare(image.file as Uint8Array, file) === 0);
      return (known as AuthoredImage | undefined) ?? authoredImage(name, file);
    });
    this.tree = new TreeReader(document, { json, imageAt, leftOut: new Set() });
  }

  private readonly image = once(
    (texture: gltf.Texture) =>
      this.decoded.find((image) => image.name === texture.getName() && !('file' in image)) ??
      imageOf(texture.getName(), texture.getImage(), texture.getURI(), this.when),
  );

  private readonly material = once((source: gltf.Material) =>
    readMaterial(source, this.page === 'tiles' ? 'tiles' : 'painted', this.imported, this.image),
  );

  private masks(primitive: gltf.Primitive): Uint8Array {
    const present = (['_MASK', 'COLOR_0'] as const).filter((semantic) => primitive.getAttribute(semantic));
    this.maskAttribute ??= present[0];
    need(
      (present.length === 1 || this.page === 'authored') && present[0] === this.maskAttribute,
      'every primitive needs _MASK, or every one COLOR_0, and not both',
    );
    const accessor = primitive.getAttribute(present[0]);
    const masks = accessor?.getArray();
    need(
      masks instanceof Uint8Array && accessor?.getNormalized() && accessor.getType() === 'VEC4',
      `${present[0]} is not normalised u8 x 4`,
    );
    return masks;
  }

  private readonly primitives = once((mesh: gltf.Mesh) =>
    mesh.listPrimitives().map((primitive, at): Primitive => {
      const masks = this.masks(primitive);
      if (this.page === 'authored') return this.tree.authoredPrimitive(mesh, at, this.maskAttribute);
      const material = primitive.getMaterial();
      need(material, `a primitive of ${mesh.getName()} has no material`);
      return {
        material: this.material(material),
        positions: floats(primitive, 'POSITION', 'VEC3'),
        normals: floats(primitive, 'NORMAL', 'VEC3'),
        tangents: floats(primitive, 'TANGENT', 'VEC4'),
        uv0: floats(primitive, 'TEXCOORD_0', 'VEC2'),
        uv1: floats(primitive, 'TEXCOORD_1', 'VEC2'),
        masks,
        indices: indicesOf(primitive),
        ...(primitive.getAttribute('_GROWTH') && { growth: floats(primitive, '_GROWTH', 'SCALAR') }),
        ...(this.imported ? this.tree.motionStreams(primitive) : readMotionStreams(primitive)),
      };
    }),
  );

  private part(node: gltf.Node): PartNode {
    const mesh = node.getMesh();
    const primitives = mesh ? this.primitives(mesh) : [];
    const [scale, ...others] = node.getScale();
    need(
      this.imported || others.every((other) => other === scale),
      `${node.getName()} is not scaled alike on all axes`,
    );
    const own = this.imported
      ? this.tree.authoredNode(node, primitives)
      : { name: this.tree.nameOf(node), ...poseOf(node), primitives };
    return { ...own, children: node.listChildren().map((child) => this.part(child)) };
  }

  private levelFile(uri: string): Image {
    need(LEVEL_FILE.test(uri), `${uri} is no place for a level's map`);
    return imageOf(basename(uri, '.png'), this.load(uri), uri, this.when);
  }

  private level(node: gltf.Node, index: number): Level {
    this.page = z.enum(PAGE_SOURCES).parse(this.facts.levels[index]?.page);
    const { atlasSize = this.page === 'authored' ? 0 : undefined, vat, authored } = node.getExtras();
    need(typeof atlasSize === 'number', `${node.getName()} has no extras.atlasSize`);
    const { extras: _ours, ...top } = this.part(node);
    const impostor = readImpostor(node.getName(), node.getExtras().impostor, (index) => {
      const texture = this.document.getRoot().listTextures()[this.json.textures?.[index]?.source ?? -1];
      need(texture, `the impostor of ${node.getName()} names a map that is missing`);
      return this.image(texture);
    });
    const { causes } = this.facts.levels[index];
    const level = {
      node: top,
      atlasSize,
      ...(causes && { causes: this.levelFile(causes) }),
      ...(authored === true && { authored }),
      ...(impostor && { impostor }),
    };
    if (vat === undefined) return level;
    const layout = vatSchema.safeParse(vat).data;
    need(layout, `${node.getName()} has a malformed extras.vat`);
    const [high, low, normal] = [layout.high, layout.low, layout.normal].map((uri) => this.levelFile(uri));
    return { ...level, vat: { ...layout, high, low, normal } };
  }

  /** Everything under the root but LOD0. Colliders keep the order of the file, and markers too where they can. */
  private empties(root: gltf.Node, finest: gltf.Node): Pick<Model, 'colliders' | 'markers'> {
    const { shapes } = this.document.createExtension(ShapeExtension);
    const { bodies } = this.document.createExtension(BodyExtension);
    const colliders: Collider[] = [];
    const markers: Marker[] = [];
    const seen = new Set([root, finest]);
    const visit = (node: gltf.Node): void => {
      if (seen.has(node)) return;
      seen.add(node);
      const name = this.tree.nameOf(node);
      const parent = node.getParentNode() ?? root;
      visit(parent);
      need(!node.getMesh(), `${name} draws a mesh that is no part of LOD0`);
      need(this.imported || isUnscaled(node), `${name} is scaled`);
      const placed = { name, ...poseOf(node), ...(parent !== root && { parent: this.tree.nameOf(parent) }) };
      const body = bodies.get(node);
      const use = body?.collider ?? body?.trigger;
      if (use) {
        need(shapes[use.shape], `${name} names no shape`);
        const layer = z.string().safeParse(node.getExtras().layer).data;
        colliders.push({
          ...placed,
          shape: shapeOf(shapes[use.shape]),
          trigger: !body?.collider,
          layer,
          ...(node.getExtras().authored === true && { authored: true }),
        });
      } else {
        const stored = this.facts.markers.find((marker) => marker.name === name)?.role;
        const role = MARKER_ROLES.find((known) => known === stored) ?? 'anchor';
        markers.push({ ...placed, role, ...extrasOf(node) });
      }
    };
    const inScene = new Set<gltf.Node>();
    for (const child of root.listChildren()) if (child !== finest) child.traverse((node) => inScene.add(node));
    for (const node of this.document.getRoot().listNodes()) {
      need(inScene.has(node) || node === root || !bodies.has(node), `the collider ${node.getName()} is misplaced`);
      if (inScene.has(node)) visit(node);
    }
    return { colliders, markers };
  }

  private authoredFacts(): Pick<Model, 'clips' | 'variants' | 'copyright'> {
    const { variants } = this.tree;
    const clips = this.tree.clips();
    const { copyright } = this.document.getRoot().getAsset();
    return { ...(clips.length > 0 && { clips }), ...(variants && { variants }), ...(copyright && { copyright }) };
  }

  read(): Model {
    const file = this.document.getRoot();
    const [root, ...otherRoots] = (file.getDefaultScene() ?? file.listScenes()[0])?.listChildren() ?? [];
    need(
      root?.getName().startsWith('GEN_') && otherRoots.length === 0,
      'it is not a meshkiln package: the scene must have one root, named GEN_<id>',
    );
    const identity = identitySchema.safeParse(root.getExtras().meshkiln).data;
    need(identity, 'the root has no valid extras.meshkiln.class and .surface');
    need(!root.getMesh(), 'the root draws a mesh that is no part of LOD0');
    const isUnmoved = [...root.getTranslation(), ...root.getRotation().slice(0, 3)].every((value) => value === 0);
    need(isUnmoved && isUnscaled(root), 'the root has a transform');
    need(file.listExtensionsRequired().length === 0, 'extensionsRequired is not empty');

    const { chains } = this.document.createExtension(LodExtension);
    const finest = root.listChildren().find((child) => chains.has(child));
    const coarser = finest && chains.get(finest);
    need(
      finest && coarser?.length === LEVEL_NAMES.length - 1,
      'no child of the root names LOD1, LOD2 and the HLOD in MSFT_lod',
    );
    need(
      coarser.every((node) => node !== root && !node.getParentNode()),
      'LOD1, LOD2 and the HLOD must lie outside the scene',
    );
    const screenCoverage = z.array(z.number()).safeParse(finest.getExtras().MSFT_screencoverage).data;
    need(screenCoverage, 'LOD0 has no extras.MSFT_screencoverage');

    this.imported = identity.imported;
    // First, so that a marker keeps its name where a level's node has the same.
    const empties = this.empties(root, finest);
    const levels = [finest, ...coarser].map((node, index) => this.level(node, index));
    return {
      id: root.getName().slice('GEN_'.length),
      assetClass: identity.class,
      surface: identity.surface,
      imported: identity.imported,
      ...(identity.kept && { kept: true }),
      ...(identity.ground && { ground: true }),
      sway: identity.sway,
      maskAttribute: this.maskAttribute ?? '_MASK',
      levels,
      screenCoverage,
      ...empties,
      ...(this.imported ? this.authoredFacts() : readMotion(file, this.tree)),
    };
  }
}

/**
 * The inverse of `writeGlb`. `loadShared` is given each URI as the file spells it. A map that is among
 * `decoded` is not decoded again.
 * Throws an InputError with the cause, but not the file's name, where the layout is not a package's.
 * Whether the content meets the standard is for the gates to say.
 */
export async function readGlb(
  bytes: Uint8Array,
  facts: Facts,
  loadShared: (uri: string) => Uint8Array,
  decoded: readonly Image[] = [],
  when: Decoding = 'now',
): Promise<Model> {
  checkHeader(bytes);
  const load = (uri: string): Uint8Array => {
    try {
      return uri === THE_GLB ? bytes : loadShared(uri);
    } catch (error) {
      throw new InputError(`the shared map ${uri} cannot be read (${messageOf(error)})`);
    }
  };
  try {
    const io = new PackageIO(load);
    const parsed = await io.readAsJSON(THE_GLB);
    const document = await io.readJSON(parsed);
    checkMapSizes(document);
    return new Reader(document, parsed.json, facts, load, decoded, when).read();
  } catch (error) {
    throw error instanceof InputError ? error : new InputError(`the GLB is damaged: ${messageOf(error)}`);
  }
}
