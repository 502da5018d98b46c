// The surface library, which users import as `meshkiln/surfaces`.
export { COLORS } from './colors.js';
export { kelpBlade, kelpStem, kelpTissue, rootBark, skin } from './living.js';
export { bareSteel, brass, glass, litPanel, paintedSteel, rubber } from './made.js';
export { withBiofilm, withSilt } from './overgrowth.js';
export {
  type Biome,
  coralTissue,
  fanTissue,
  type Hue,
  massiveTissue,
  plateTop,
  plateUnderside,
  reefCoral,
  reefRock,
} from './reef.js';
export { basalt, sandstone } from './stone.js';
