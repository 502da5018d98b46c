import type { Locking } from '../protocol.js';
import { button } from './dom.js';
import type { Library } from './library.js';

/** It has no key, so that no stray one takes an approval back. */
export class LockButton {
  readonly root = button('', '', () => void this.library.setLock(this.name, !this.locked));
  private name = '';
  private locked = false;

  constructor(private readonly library: Library) {
    this.root.className = 'lock';
  }

  /** `name` is the folder's. Without a `state` there is nothing to lock. */
  show(name: string, state: Locking | undefined): void {
    const { locked = false, heldBy } = state ?? {};
    const own = locked ? 'No bake replaces it. Click to unlock it' : 'Approve it, so that no bake replaces it';
    Object.assign(this, { name, locked });
    Object.assign(this.root, {
      hidden: !state,
      ariaPressed: heldBy && !locked ? 'mixed' : String(locked),
      title: heldBy ? `${own}. The locked scene ${heldBy} holds it in any case` : own,
    });
    const text = locked ? 'Locked' : heldBy ? 'Locked by a scene' : 'Lock';
    if (this.root.textContent !== text) this.root.textContent = text;
  }
}
