// The left half of a split view: another level of the asset, or an import's source.
import { messageOf } from '../../io/errors.js';
import type { Manifest } from '../../three/index.js';
import type { Beside, Level, Mode } from './address.js';
import { counted, div, fill } from './dom.js';
import { legendOf } from './legend.js';
import { MASK_MODES } from './looks.js';
import { SourceMesh } from './source.js';

/** A generated asset has no source, and then stands alone. */
export const besideFor = ({ imported }: Manifest, beside: Beside): Beside =>
  beside === 'source' && !imported ? 'none' : beside;

/** Of one asset. Its source is fetched when it is first shown. */
export class Companion {
  private readonly legend = div('legend.beside');
  private source?: SourceMesh;
  private trouble = '';
  private isAsked = false;
  private isDisposed = false;

  constructor(
    private readonly manifest: Manifest,
    private readonly holder: HTMLElement,
    private readonly onLoad: () => void,
  ) {}

  get isLoading(): boolean {
    return this.isAsked && !this.source && !this.trouble;
  }

  private async load(): Promise<void> {
    this.isAsked = true;
    try {
      this.source = await SourceMesh.load(this.manifest);
      if (this.isDisposed) this.source.dispose();
    } catch (error) {
      this.trouble = messageOf(error);
    }
    this.onLoad();
  }

  private sourceLines(mode: Mode): HTMLElement[] {
    const { source, trouble, manifest } = this;
    if (!source) return [trouble ? div('bad', trouble) : div('', 'Reading the source…')];
    const title = div('', `${manifest.sources[0].path} · ${counted(source.triangles, 'triangle')}`);
    return MASK_MODES.includes(mode) ? [title, div('faint', 'A source has no masks.')] : [title];
  }

  /** Gives what to draw there: null while that is missing, and undefined where the view is not split. */
  show(asked: Beside, mode: Mode, hasGlass: boolean): Level | SourceMesh | null | undefined {
    const { manifest, legend, holder } = this;
    const beside = besideFor(manifest, asked);
    holder.classList.toggle('split', beside !== 'none');
    if (beside === 'none') return void legend.remove();
    if (beside === 'source' && !this.isAsked) void this.load();
    const level = manifest.levels.findIndex(({ name }) => name === beside);
    const lines = beside === 'source' ? this.sourceLines(mode) : legendOf(manifest, { mode, level, hasGlass });
    if (lines.map((line) => line.textContent).join('') !== legend.textContent) fill(legend, ...lines);
    if (!legend.isConnected) holder.append(legend);
    return beside === 'source' ? (this.source ?? null) : beside;
  }

  hide(): void {
    this.legend.remove();
    this.holder.classList.remove('split');
  }

  dispose(): void {
    this.isDisposed = true;
    this.source?.dispose();
  }
}
