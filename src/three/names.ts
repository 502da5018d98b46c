// three binds a clip to a node by its name, and an author's nodes may share one, have none, or have one that it rewrites.
import { PropertyBinding } from 'three';
import { UniqueNames } from '../model/names.js';

interface NodeJson {
  name?: string;
  mesh?: number;
  readonly children?: readonly number[];
  readonly extensions?: { readonly MSFT_lod?: { readonly ids: readonly number[] } };
}

export interface PackageJson {
  readonly scenes: readonly { readonly nodes: readonly number[] }[];
  readonly nodes: readonly NodeJson[];
  readonly meshes: { readonly name?: string }[];
}

export interface Layout {
  /** The levels' places among the file's nodes. */
  readonly levels: readonly number[];
  /** For each marker and collider, its object's name. */
  readonly fittings: ReadonlyMap<string, string>;
}

/** Changes the file's JSON before it is parsed. Markers and colliders have the first pick of the names. */
export function nameNodes({ scenes, nodes, meshes }: PackageJson, imported: boolean): Layout {
  const under = (index: number): NodeJson[] => [nodes[index], ...(nodes[index].children ?? []).flatMap(under)];
  const root = nodes[scenes[0].nodes[0]];
  const finest = root.children?.find((index) => nodes[index].extensions?.MSFT_lod);
  if (finest === undefined) throw new Error('it has no levels');
  const levels = [finest, ...(nodes[finest].extensions?.MSFT_lod?.ids ?? [])];
  const names = new UniqueNames([root, ...levels.map((index) => nodes[index])].map(({ name = '' }) => name));
  const rename = (node: NodeJson): string => {
    node.name = names.take(PropertyBinding.sanitizeNodeName(node.name ?? '') || 'node');
    return node.name;
  };
  const beside = (root.children ?? []).filter((index) => index !== finest).flatMap(under);
  const fittings = new Map(beside.map((node) => [node.name ?? '', rename(node)]));
  for (const node of imported ? levels.flatMap((index) => under(index).slice(1)) : []) {
    const name = `${rename(node)}_primitive`;
    // The objects of a mesh that nodes share would all have one name. Its geometry is still shared.
    if (node.mesh !== undefined) node.mesh = meshes.push({ ...meshes[node.mesh], name }) - 1;
  }
  return { levels, fittings };
}

/** An author's clips may share a name, or have none. */
export function playableNames(clips: readonly { readonly name: string }[]): string[] {
  const names = new UniqueNames();
  return clips.map(({ name }) => names.take(name || 'clip'));
}
