import { type Asset, AssetLoader } from '../../three/index.js';
import { HOME, Stage } from './stage.js';

const PIXELS = 320;

/** Draws packages that have no proof picture, on a canvas of its own. */
export class Photographer {
  private readonly loader = new AssetLoader().setPath('/files/');
  private readonly stage = new Stage();
  private last?: Asset;

  async shoot(id: string): Promise<Blob> {
    const { stage } = this;
    const asset = await this.loader.loadAsync(`GEN_${id}`);
    stage.resize(PIXELS, PIXELS, 1);
    stage.present(asset);
    stage.look(HOME);
    stage.closeIn();
    stage.draw(0);
    // Only now, so that variants keep the tiles and the programs that they share.
    this.last?.dispose();
    this.last = asset;
    return new Promise((resolve, reject) =>
      stage.canvas.toBlob(
        (blob) => (blob ? resolve(blob) : reject(new Error('It cannot be drawn.'))),
        'image/jpeg',
        0.9,
      ),
    );
  }
}
