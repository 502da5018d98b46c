// `meshkiln/surfaces`. Whatever is exported here is kept in every later release.
export { COLORS } from './colors.js';
export { kelpTissue } from './kelp.js';
export { skin } from './living.js';
export { bareSteel, brass, glass, litPanel, paintedSteel, rubber } from './made.js';
export { withBiofilm, withSilt } from './overgrowth.js';
export { coralTissue } from './reef.js';
export { basalt, sandstone } from './stone.js';
