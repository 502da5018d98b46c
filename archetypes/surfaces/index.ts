// The surface library, which users import as `meshkiln/surfaces`.
export { COLORS } from './colors.js';
export { kelpTissue, skin } from './living.js';
export { bareSteel, brass, glass, litPanel, paintedSteel, rubber } from './made.js';
export { withBiofilm, withSilt } from './overgrowth.js';
export { type Biome, coralTissue, type Hue, reefCoral, reefRock } from './reef.js';
export { basalt, sandstone } from './stone.js';
