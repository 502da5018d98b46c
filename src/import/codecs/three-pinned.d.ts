// The baker's own copy of three.js, so that a package's bytes do not depend on the one that the user's app has.
declare module 'three-pinned/addons/loaders/TGALoader.js' {
  export { TGALoader } from 'three/addons/loaders/TGALoader.js';
}
