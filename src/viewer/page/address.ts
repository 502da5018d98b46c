// All that the page shows follows from the address bar, so a link or a reload gives the same view.

export const MODES = {
  final: 'Final',
  'no-glass': 'No glass',
  clay: 'Clay',
  wireframe: 'Wireframe',
  'mask-r': 'Mask R',
  'mask-g': 'G',
  'mask-b': 'B',
  'mask-a': 'A',
  uv: 'UV checker',
  materials: 'Materials',
  colliders: 'Colliders',
};
export const LEVELS = { LOD0: 'LOD0', LOD1: 'LOD1', LOD2: 'LOD2', HLOD: 'HLOD', auto: 'By distance' };
export const BESIDE = {
  none: 'Alone',
  source: 'Beside its source',
  ...{ LOD0: 'Beside LOD0', LOD1: 'Beside LOD1', LOD2: 'Beside LOD2', HLOD: 'Beside HLOD' },
};
export const LIGHTS = { studio: 'Studio', underwater: 'Underwater' };
export const FILTERS = { all: 'All', starred: 'Starred', locked: 'Locked', failed: 'Failed' };
export const ORDERS = { name: 'By name', newest: 'Newest first', triangles: 'Most triangles' };
const TABS = { asset: 'Asset', failure: 'Failure' };

export type Mode = keyof typeof MODES;
export type Level = keyof typeof LEVELS;
export type Beside = keyof typeof BESIDE;
export type Light = keyof typeof LIGHTS;

/** In place of a clip's name. */
export const AT_REST = '-';

export interface State {
  readonly search: string;
  readonly only: keyof typeof FILTERS;
  readonly order: keyof typeof ORDERS;
  /** Empty in the gallery. */
  readonly asset: string;
  /** The scene that is open, unless an asset is. */
  readonly scene: string;
  /** In a scene: the camera's position and a point that it looks at. Empty while it flies the route. */
  readonly eye: string;
  /** Of an id that has both a package and a dump. */
  readonly tab: keyof typeof TABS;
  readonly mode: Mode;
  readonly level: Level;
  /** What stands to the left of it, seen by the same camera. */
  readonly beside: Beside;
  readonly light: Light;
  /** Empty for the asset's first. */
  readonly clip: string;
  /** The second at which all motion is held. Empty while it plays. */
  readonly paused: string;
  /** See `Orbit`. */
  readonly camera: string;
  /** Metres from the camera to the middle of the asset's bounds, in place of `camera`'s own distance and target. */
  readonly distance: string;
}

const DEFAULTS: State = {
  ...{ search: '', only: 'all', order: 'name', asset: '', scene: '', eye: '', tab: 'asset' },
  ...{ mode: 'final', level: 'LOD0', beside: 'none', light: 'studio', clip: '', paused: '', camera: '', distance: '' },
} as State;
const CHOICES: Readonly<Record<string, object | undefined>> = {
  only: FILTERS,
  order: ORDERS,
  tab: TABS,
  mode: MODES,
  level: LEVELS,
  beside: BESIDE,
  light: LIGHTS,
};

/** A value that is not one of the choices gives the default. */
export function parseState(query: string): State {
  const given = [...new URLSearchParams(query)].filter(([key, value]) => {
    const choices = CHOICES[key];
    return Object.hasOwn(DEFAULTS, key) && (!choices || Object.hasOwn(choices, value));
  });
  return { ...DEFAULTS, ...Object.fromEntries(given) };
}

export const isGallery = ({ asset, scene }: State): boolean => !asset && !scene;

export function linkTo(state: State): string {
  const changed = Object.entries(state).filter(([key, value]) => value !== DEFAULTS[key as keyof State]);
  return changed.length ? `/?${new URLSearchParams(changed).toString().replaceAll('%2C', ',')}` : '/';
}

/** Browsers refuse to rewrite the address as often as a slider moves. */
const WRITE_EVERY_MS = 350;

export class Address {
  state = parseState(location.search);
  private written = Number.NEGATIVE_INFINITY;
  private timer: number | undefined;

  constructor(private readonly onChange: () => void) {
    addEventListener('popstate', () => {
      this.state = parseState(location.search);
      onChange();
    });
  }

  private write(): void {
    clearTimeout(this.timer);
    this.written = performance.now();
    history.replaceState(null, '', linkTo(this.state));
  }

  /** With the same view. `memo` is then `history.state`. */
  reload(memo: unknown): void {
    clearTimeout(this.timer);
    history.replaceState(memo, '', linkTo(this.state));
    location.reload();
  }

  /** Going to another asset, a scene or the gallery is a step that the Back button undoes, unless it is only `passing`. */
  change(changes: Partial<State>, passing = false): void {
    const next = { ...this.state, ...changes };
    if (!passing && (next.asset !== this.state.asset || next.scene !== this.state.scene)) {
      this.write();
      history.pushState(null, '', linkTo(next));
    }
    this.state = next;
    clearTimeout(this.timer);
    const wait = this.written + WRITE_EVERY_MS - performance.now();
    if (wait > 0) this.timer = window.setTimeout(() => this.write(), wait);
    else this.write();
    this.onChange();
  }
}
