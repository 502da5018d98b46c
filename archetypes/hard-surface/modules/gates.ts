// The lips that the modules' sockets are held to.

import { rectangle, type Vec2 } from '../../../src/authoring/index.js';
import { sidesOfLoop, socketGates } from '../socket-gates.js';
import { MOUNT } from '../sockets.js';
import { SOCKET_TYPES } from './ports.js';
import { FLOOR } from './section.js';

export const SOCKET_GATES = socketGates((type) =>
  type === MOUNT.type
    ? sidesOfLoop(rectangle(MOUNT.side, MOUNT.side, MOUNT.corner))
    : sidesOfLoop(SOCKET_TYPES[type as keyof typeof SOCKET_TYPES].lip.inner.map(([x, y]): Vec2 => [x, y - FLOOR])),
);
