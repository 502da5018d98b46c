// The surface library, which users import as `meshkiln/surfaces`.
export { COLORS } from './colors.js';
export { coralTissue, kelpTissue, skin } from './living.js';
export { bareSteel, brass, glass, litPanel, paintedSteel, rubber } from './made.js';
export { withBiofilm, withSilt } from './overgrowth.js';
export { basalt, sandstone } from './stone.js';
