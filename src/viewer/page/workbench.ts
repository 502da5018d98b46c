// One package: the 3D view, its controls and its figures.
import { messageOf } from '../../io/errors.js';
import type { Asset } from '../../three/index.js';
import type { Row } from '../protocol.js';
import {
  type Address,
  AT_REST,
  BESIDE,
  type Beside,
  LEVELS,
  type Level,
  LIGHTS,
  type Light,
  MODES,
  type Mode,
} from './address.js';
import { besideFor } from './companion.js';
import { button, Choices, div, element, fill, labelsOf } from './dom.js';
import { figuresOf } from './figures.js';
import { clipOf, Orbit } from './orbit.js';

/** What the slider spans where no clip gives it a length. */
const SWAY_SECONDS = 6;

export class Workbench {
  readonly root: HTMLElement;
  private readonly message = element('div.message', { role: 'status' });
  private readonly holder = div('stage', this.message);
  private readonly figures = element('aside', { ariaLabel: 'Manifest' });
  private readonly modes: Choices<Mode>;
  private readonly levels: Choices<Level>;
  private readonly lights: Choices<Light>;
  private readonly clips: Choices<string>;
  private readonly play = button('', 'Hold or play all motion (P)', () => this.togglePause());
  private readonly beside = element(
    'select',
    { ariaLabel: 'Side by side' },
    ...labelsOf(BESIDE).map(([value, text]) => new Option(text, value)),
  );
  private readonly slider: HTMLInputElement;
  private orbit?: Orbit;
  private asset?: Asset;
  /** The id and stamp of the package that is shown, or on its way. */
  private wanted = '';
  private loading = false;

  constructor(private readonly address: Address) {
    this.modes = new Choices('Mode', labelsOf(MODES), (mode) => address.change({ mode }));
    this.levels = new Choices('Level', labelsOf(LEVELS), (level) => address.change({ level }));
    this.lights = new Choices('Light', labelsOf(LIGHTS), (light) => address.change({ light }));
    this.clips = new Choices<string>('Clip', [], (clip) => address.change({ clip }));
    this.slider = element('input', { type: 'range', ariaLabel: 'Time', min: '0', step: '0.01' });
    this.slider.oninput = () => address.change({ paused: this.slider.value });
    // The arrows stay with it only for someone who came to it by the keyboard. A finger gives it the focus late.
    for (const type of ['pointerup', 'click']) this.slider.addEventListener(type, () => this.slider.blur());
    this.beside.onchange = () => address.change({ beside: this.beside.value as Beside });
    const below = div(
      'tools',
      this.levels.root,
      this.lights.root,
      div('grow'),
      this.clips.root,
      this.play,
      this.slider,
    );
    this.root = div(
      'bench',
      div('', div('tools', this.modes.root, div('grow'), this.beside), this.holder, below),
      this.figures,
    );
  }

  togglePause(): void {
    this.address.change({ paused: this.address.state.paused ? '' : (this.orbit?.seconds ?? 0).toFixed(2) });
  }

  private onFrame(): void {
    this.holder.ariaBusy = String(this.loading || this.orbit?.isWaiting);
    this.slider.valueAsNumber = (this.orbit?.seconds ?? 0) % (Number(this.slider.max) + 1e-6);
  }

  private async load(id: string): Promise<void> {
    const { wanted } = this;
    // A rebake leaves the old asset in view until the new one is ready. Another's would stand under the wrong title.
    if (this.asset?.manifest.id !== id) {
      this.orbit?.present(undefined);
      this.describe(undefined, 'Loading…');
    }
    this.loading = true;
    try {
      this.orbit ??= new Orbit(this.holder, this.address, () => this.onFrame());
      const asset = await this.orbit.load(id);
      if (wanted !== this.wanted) return asset.dispose();
      this.orbit.present(asset);
      this.describe(asset, '');
    } catch (error) {
      if (wanted !== this.wanted) return;
      // The next change tries again, in case the server was only away.
      this.wanted = '';
      this.orbit?.present(undefined);
      this.describe(undefined, messageOf(error));
    }
  }

  private describe(asset: Asset | undefined, message: string): void {
    Object.assign(this, { asset, loading: false });
    fill(this.message, message);
    fill(this.figures, ...(asset ? figuresOf(asset.manifest) : []));
    const clips = asset?.animations.map(({ name }) => [name, name] as const) ?? [];
    this.clips.offer(clips.length ? [[AT_REST, 'At rest'], ...clips] : []);
    this.showState();
  }

  private showState(): void {
    const { mode, level, beside, light, clip: name, paused } = this.address.state;
    const clip = this.asset && clipOf(this.asset.animations, name);
    this.modes.show(mode);
    this.levels.show(level);
    this.beside.value = this.asset ? besideFor(this.asset.manifest, beside) : beside;
    for (const option of this.beside.options)
      option.disabled = option.value === 'source' && !this.asset?.manifest.imported;
    this.lights.show(light);
    this.clips.show(clip?.name ?? AT_REST);
    this.play.textContent = paused ? 'Play' : 'Pause';
    this.slider.max = String(clip?.duration ?? SWAY_SECONDS);
    this.holder.ariaBusy = String(this.loading || this.asset !== undefined);
    this.orbit?.redraw();
  }

  show({ id, packageStamp }: Row): void {
    const wanted = `${id} ${packageStamp}`;
    if (wanted !== this.wanted) {
      this.wanted = wanted;
      void this.load(id);
    }
    this.showState();
  }
}
