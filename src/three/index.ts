// `meshkiln/three`. It runs in a page or a worker, so nothing that it imports may come from Node.
export type { Manifest } from '../formats/manifest.js';
export type { SceneManifest } from '../formats/scene.js';
export type { ColliderShape } from '../model/model.js';
export type { Ambience } from './ambience.js';
export type { Asset, AssetCollider } from './asset.js';
export { AssetInstances } from './instances.js';
export { AssetLoader } from './loader.js';
export type { SceneCollider, Seascape } from './scene/seascape.js';
