// What the page of a scene's web build runs.
import type { KTX2Loader } from 'three/addons/loaders/KTX2Loader.js';
import { messageOf } from '../../io/errors.js';
import { AssetLoader } from '../loader.js';
import { Dive, type FrameListener } from './dive.js';
import { STROKES_HINT } from './strokes.js';

type OwnScript = () => Promise<{ readonly default?: (context: object) => unknown }>;

function say(id: 'message' | 'figures' | 'hint', text: string): void {
  const line = document.getElementById(id);
  if (line && line.textContent !== text) line.textContent = text;
}

export async function showScene(url: string, ownScript: OwnScript, ktx2?: KTX2Loader): Promise<void> {
  let culprit = '';
  try {
    const dive = new Dive(document.body);
    const { renderer, scene, camera } = dive;
    const loader = new AssetLoader();
    if (ktx2) loader.setKTX2Loader(ktx2.detectSupport(renderer));
    const seascape = await loader.loadScene(url, (loaded, total) => say('message', `Loading ${loaded} of ${total}…`));
    dive.afterFrame.push(() => {
      say('figures', dive.figures);
      document.body.ariaBusy = 'false';
    });
    dive.present(seascape);
    say('message', '');
    say('hint', STROKES_HINT);
    culprit = 'Your script failed: ';
    const onFrame = (listener: FrameListener): void => void dive.beforeFrame.push(listener);
    await (await ownScript()).default?.({ seascape, loader, renderer, scene, camera, onFrame });
  } catch (error) {
    say('message', culprit + messageOf(error));
    throw error;
  }
}
