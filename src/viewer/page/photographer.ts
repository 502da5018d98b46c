import { type Asset, AssetLoader } from '../../three/index.js';
import { HOME, Viewport } from './viewport.js';

const PIXELS = 320;

/** Draws packages that have no proof picture, on a canvas of its own. */
export class Photographer {
  private readonly loader = new AssetLoader().setPath('/files/');
  private readonly viewport = new Viewport();
  private last?: Asset;

  async shoot(id: string): Promise<Blob> {
    const { viewport } = this;
    const asset = await this.loader.loadAsync(`GEN_${id}`);
    viewport.resize(PIXELS, PIXELS, 1);
    viewport.present(asset);
    viewport.look(HOME);
    viewport.closeIn();
    viewport.draw(0);
    // Only now, so that variants keep the tiles and the programs that they share.
    this.last?.dispose();
    this.last = asset;
    return new Promise((resolve, reject) =>
      viewport.canvas.toBlob(
        (blob) => (blob ? resolve(blob) : reject(new Error('It cannot be drawn.'))),
        'image/jpeg',
        0.9,
      ),
    );
  }
}
