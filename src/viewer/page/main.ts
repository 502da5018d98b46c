import { Address } from './address.js';
import { element, fill } from './dom.js';
import { Gallery } from './gallery.js';
import { Inspector } from './inspector.js';
import { Library } from './library.js';
import { SceneScreen } from './scene-screen.js';

const NOTE_MS = 8000;

const notice = element('div.notice', { role: 'status' });
let note = '';
let noteTimer: number | undefined;

const address = new Address(update);
// A browser never asks again for a module that it failed to fetch, and a new server may be another version.
const library: Library = new Library(update, tell, () => address.reload(gallery.scrolled));
const gallery = new Gallery(address, library);
const inspector = new Inspector(address, library);
const sceneScreen = new SceneScreen(address, library);

function update(): void {
  document.title = `${address.state.asset || address.state.scene || library.folder} · meshkiln`;
  fill(notice, note || library.trouble);
  gallery.update();
  inspector.update();
  sceneScreen.update();
}

function tell(text: string): void {
  note = text;
  clearTimeout(noteTimer);
  if (text) noteTimer = window.setTimeout(() => tell(''), NOTE_MS);
  update();
}

fill(document.body, gallery.root, inspector.root, sceneScreen.root, notice);
update();
void library.follow();
