import type { Offenders } from './offenders.js';

const PLURALS = { vertex: 'vertices', triangle: 'triangles', copy: 'copies', collider: 'colliders' };

/** Such as "4 vertices with a position that is not finite". */
export function countOffenders({
  count,
  what,
  listed: [{ kind }],
}: Pick<Offenders, 'count' | 'what' | 'listed'>): string {
  return `${count.toLocaleString('en')} ${count === 1 ? kind : PLURALS[kind]} ${what}`;
}
