// The screen of one scene: its route flown, or a free swim.
import { messageOf } from '../../io/errors.js';
import type { Dive } from '../../three/dive/dive.js';
import type { AssetLoader } from '../../three/index.js';
import type { Address } from './address.js';
import { button, div, element, fill } from './dom.js';
import type { Library } from './library.js';
import { LockButton } from './lock-button.js';

/** A position and a target, as the address has them. */
const eyeText = (...points: Iterable<number>[]): string =>
  points.flatMap((point) => [...point].map((value) => Number(value.toFixed(3)))).join();

export class SceneScreen {
  readonly root: HTMLElement;
  private readonly title = element('h1.clip');
  private readonly message = element('div.message', { role: 'status' });
  private readonly figures = element('output.legend');
  private readonly holder = div('stage', this.figures, this.message);
  private readonly hint = element('span.faint');
  private readonly play = button('', 'Hold or play all motion (P)', () => this.togglePause());
  private readonly views = element('select', { ariaLabel: 'Camera' });
  /** three is loaded only once a scene is opened. */
  private opening?: Promise<[Dive, AssetLoader]>;
  private dive?: Dive;
  private readonly lock: LockButton;
  /** The id and stamp of the scene that is shown, or on its way. */
  private wanted = '';
  private isLoading = false;
  /** The `eye` that the camera was last aimed by. */
  private aimed: string | undefined;

  constructor(
    private readonly address: Address,
    private readonly library: Library,
  ) {
    this.lock = new LockButton(library);
    const leave = (): void => address.change({ scene: '', eye: '', paused: '' });
    const header = element(
      'header',
      {},
      button('Gallery', 'Escape', leave),
      this.title,
      this.lock.root,
      div('grow'),
      this.views,
      this.play,
    );
    this.root = element('main.screen', { ariaLabel: 'Scene' }, header, this.holder, div('tools', this.hint));
    this.views.onchange = () => {
      address.change({ eye: this.views.value });
      this.views.blur();
    };
    addEventListener('keydown', ({ key, ctrlKey, metaKey, altKey }) => {
      if (this.root.hidden || ctrlKey || metaKey || altKey) return;
      if (key === 'Escape') leave();
      if (key.toLowerCase() === 'p') this.togglePause();
    });
  }

  private togglePause(): void {
    this.address.change({ paused: this.address.state.paused ? '' : (this.dive?.seconds ?? 0).toFixed(2) });
  }

  private async open(): Promise<[Dive, AssetLoader]> {
    const [{ Dive }, { STROKES_HINT }, { AssetLoader }] = await Promise.all([
      import('../../three/dive/dive.js'),
      import('../../three/dive/strokes.js'),
      import('../../three/index.js'),
    ]);
    const dive = new Dive(this.holder);
    dive.afterFrame.push(() => {
      fill(this.figures, dive.figures);
      this.holder.ariaBusy = String(this.isLoading);
    });
    dive.onSettled = () => {
      const { position } = dive.camera;
      const target = dive.camera.getWorldDirection(position.clone()).add(position);
      this.aimed = dive.isFlying ? '' : eyeText(position, target);
      this.address.change({ eye: this.aimed });
    };
    fill(this.hint, STROKES_HINT);
    this.dive = dive;
    return [dive, new AssetLoader().setPath('/files/')];
  }

  private async load(id: string): Promise<void> {
    const { wanted } = this;
    const say = (text: string): unknown => wanted === this.wanted && fill(this.message, text);
    this.isLoading = true;
    say('Loading…');
    try {
      this.opening ??= this.open();
      const [dive, loader] = await this.opening;
      const seascape = await loader.loadScene(`SCN_${id}`, (loaded, total) => say(`Loading ${loaded} of ${total}…`));
      if (wanted !== this.wanted) return seascape.dispose();
      if (dive.seascape?.manifest.id !== id) dive.seconds = 0;
      dive.present(seascape);
      const views = seascape.manifest.views.map(
        ({ name, position, target }) => new Option(name, eyeText(position, target)),
      );
      fill(this.views, new Option('The route', ''), ...views, element('option', { hidden: true }, 'Swimming'));
      say('');
    } catch (error) {
      if (wanted !== this.wanted) return;
      this.dive?.present(undefined);
      say(messageOf(error));
    }
    this.isLoading = false;
    this.showState();
  }

  private showState(): void {
    const { dive, views } = this;
    const { eye, paused } = this.address.state;
    this.play.textContent = paused ? 'Play' : 'Pause';
    this.holder.ariaBusy = String(this.isLoading || dive?.seascape !== undefined);
    this.figures.hidden = views.hidden = !dive?.seascape;
    if (!dive) return;
    const numbers = eye.split(',').map(Number.parseFloat);
    const isPlaced = numbers.length === 6 && numbers.every(Number.isFinite);
    views.value = isPlaced ? eye : '';
    if (views.selectedIndex < 0) views.selectedIndex = views.length - 1;
    if (eye !== this.aimed && isPlaced) dive.look(numbers.slice(0, 3), numbers.slice(3));
    else if (eye !== this.aimed) dive.fly();
    this.aimed = eye;
    dive.isPaused = paused !== '';
    if (paused) dive.seconds = Number.isFinite(Number(paused)) ? Math.max(0, Number(paused)) : 0;
    dive.redraw();
  }

  update(): void {
    const { scene: id, asset } = this.address.state;
    const row = asset ? undefined : this.library.scenes.find((scene) => scene.id === id);
    const wanted = row ? `${id} ${row.stamp}` : '';
    const isNew = wanted !== this.wanted;
    this.root.hidden = !id || asset !== '';
    this.title.textContent = id;
    this.lock.show(`SCN_${id}`, row);
    this.wanted = wanted;
    if (!row) {
      this.dive?.present(undefined);
      Object.assign(this, { isLoading: false, aimed: undefined });
      if (this.root.hidden) return;
      fill(
        this.message,
        this.library.unread !== undefined && `There is no scene ${id} here. It will show when it is made.`,
      );
    } else if (isNew) void this.load(id);
    this.showState();
  }
}
