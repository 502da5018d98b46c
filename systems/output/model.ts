// The model, from the entities as they now stand.

import { findAttribute } from '../../src/model/authored.js';
import { LEVEL_NAMES } from '../../src/model/kinds.js';
import {
  type Clip,
  type Level,
  type Marker,
  type Model,
  NO_ROTATION,
  ORIGIN,
  type PartNode,
} from '../../src/model/model.js';
import { UniqueNames } from '../../src/model/names.js';
import { mapNodes, nodesUnder } from '../../src/model/walk.js';
import { type Bake, designOf } from '../state/bake.js';
import { indexOf } from '../state/levels.js';
import { treeMaker } from './imported.js';
import { causesOf, materialReader } from './materials.js';
import { levelNode } from './nodes.js';

type Levels = Pick<Model, 'levels' | 'markers' | 'clips'>;

/** Each level's copy of an author's node gets a name of its own, and its own copy of the node's tracks. */
function withOwnNames(levels: readonly Level[], markers: readonly Marker[], clips?: readonly Clip[]): Levels {
  const names = new UniqueNames([...markers.map(({ name }) => name), ...levels.map(({ node }) => node.name)]);
  const copies = new Map<string, PartNode[]>();
  const renamed = levels.map((level, index) => {
    const rename = (node: PartNode): PartNode => {
      const name = names.take(index ? `${node.name}_${LEVEL_NAMES[index]}` : node.name);
      const { title = node.name, ...rest } = node;
      const copy = { ...rest, name, ...(title !== name && { title }) };
      copies.set(node.name, [...(copies.get(node.name) ?? []), copy]);
      return copy;
    };
    return { ...level, node: { ...level.node, children: level.node.children.map((child) => mapNodes(child, rename)) } };
  });
  const isMarker = new Set(markers.map(({ name }) => name));
  const tracksOf = ({ tracks }: Clip): Clip['tracks'] =>
    tracks.flatMap((track) => {
      if (isMarker.has(track.node)) return [track];
      const moved = copies
        .get(track.node)
        ?.filter(({ primitives }) => track.path !== 'weights' || primitives[0]?.targets);
      return moved?.map(({ name }) => ({ ...track, node: name })) ?? [];
    });
  return {
    levels: renamed,
    markers,
    ...(clips && { clips: clips.map((clip) => ({ ...clip, tracks: tracksOf(clip) })) }),
  };
}

/** With these levels. The rest are left empty. An archetype's markers and motion are not yet in it. */
export function modelWith(bake: Bake, entities: readonly number[]): Model {
  const { recipe, world } = bake;
  const { assetClass, surface, imported, plan } = designOf(bake);
  const materialsAt = materialReader(bake);
  const treeOf = treeMaker(bake, materialsAt);
  const levels = LEVEL_NAMES.map((name, index): Level => {
    const level = entities.find((entity) => indexOf(bake, entity) === index);
    const top = {
      name: `VIS_${recipe.id}_${name}`,
      translation: ORIGIN,
      rotation: NO_ROTATION,
      primitives: [],
      children: [],
    };
    if (!level) return { node: top, atlasSize: 0 };
    const node = imported ? { ...treeOf(level), name: top.name } : levelNode(bake, level, materialsAt);
    return {
      node,
      atlasSize: world.get(level, 'Packed').pageSize,
      ...(world.has(level, 'Causes') && { causes: causesOf(bake, level) }),
      ...(world.get(level, 'Level').isAuthors > 0 && { authored: true }),
    };
  });
  // Where the author's own colours are there, the masks cannot take their place.
  const isTinted = levels
    .flatMap(({ node }) => nodesUnder(node))
    .some(({ primitives }) => primitives.some(({ attributes }) => findAttribute(attributes, 'COLOR_0')));
  return {
    id: recipe.id,
    assetClass,
    surface,
    imported: imported !== undefined,
    ...(imported?.kept && { kept: true }),
    ...(bake.archetype?.ground && { ground: true }),
    sway: plan.sway,
    maskAttribute: recipe.masks === 'color0' && !isTinted ? 'COLOR_0' : '_MASK',
    ...(imported ? withOwnNames(levels, imported.markers, imported.clips) : { levels, markers: [] }),
    screenCoverage: [],
    colliders: [],
    ...(imported?.kept && imported.variants && { variants: imported.variants }),
    ...(imported?.copyright && { copyright: imported.copyright }),
  };
}

/** Enough of the model to draw and judge one level. */
export const draftOf = (bake: Bake, level: number): Model => modelWith(bake, [level]);
