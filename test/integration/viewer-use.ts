// The viewer as a person works it: keys, Back, fingers, a server that stops. They use the viewer test's packages and page.
import { appendFileSync, existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { inspect } from '../../src/batch/packages.js';
import { startViewer } from '../../src/viewer/server.js';
import { placed, saveScene, sceneOf } from '../support/scene.js';
import { changed, halvesOf, openPage, pictureOf, visit } from './browser.js';

const PLAIN = 'mode=materials&paused=0';

/** `bake` takes the command's arguments. */
export function useTests(home, out, running, bake) {
  const shown = (page) => page.locator('main:not([hidden], [inert]) header');
  const titleOf = (page) => shown(page).locator('h1').textContent();
  const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
  const focusOf = (page) => page.evaluate(() => document.activeElement.title);
  async function shot(query) {
    await visit(running().page, query);
    return pictureOf(running().page);
  }

  test('an asset that is unstarred keeps its place among the starred until it is left', async () => {
    const { page, viewer } = running();
    for (const id of ['coral', 'crate_baked', 'crate_shared', 'fan', 'lamp_1'])
      await fetch(`${viewer.url}api/stars/${id}`, { method: 'PUT' });
    onTestFinished(() => rmSync(join(out, 'starred.yaml')));
    await visit(page, `only=starred&asset=fan&${PLAIN}`);
    await shown(page).locator('.star:not([aria-pressed=false])').waitFor();
    await shown(page).getByText('4 of 5').waitFor();
    await page.keyboard.press('s');
    await shown(page).locator('.star[aria-pressed=false]').waitFor();
    expect(await shown(page).textContent()).toContain('4 of 5');
    await page.keyboard.press('ArrowRight');
    expect(await shown(page).textContent()).toMatch(/lamp_1.*4 of 4/);
  });

  test('Back undoes Next, and Escape gives the focus to the card, however far down it is', async () => {
    const { page } = running();
    await visit(page, `asset=crate_baked&${PLAIN}`);
    await press(page, 'Next');
    expect(await titleOf(page)).toBe('crate_shared');
    await page.goBack();
    await expect.poll(() => titleOf(page)).toBe('crate_baked');
    await visit(page, `asset=puppet_1&${PLAIN}`);
    await page.keyboard.press('Escape');
    expect(await focusOf(page)).toBe('puppet_1');
    const { y, height } = await page.locator(':focus').boundingBox();
    expect(y + height).toBeLessThanOrEqual(page.viewportSize().height);
    await page.keyboard.press('Enter');
    expect(await titleOf(page)).toBe('puppet_1');
  });

  test("after the slider the arrows go on, and the next asset has neither the last one's pause nor its figures", async () => {
    const { page } = running();
    await shot(`asset=fish_vat&${PLAIN}`);
    await page.getByRole('slider').click();
    // Held in the page: a request may slip past a route that has only just been set.
    await page.evaluate(() => {
      const plain = window.fetch;
      const freed = new Promise((resolve) => {
        window.letGo = () => {
          window.fetch = plain;
          resolve();
        };
      });
      window.fetch = async (request, ...rest) => {
        if (String(request.url ?? request).includes('GEN_lamp_1.manifest')) {
          window.isHeld = true;
          await freed;
        }
        return plain(request, ...rest);
      };
    });
    const letGo = () => page.evaluate(() => window.letGo());
    onTestFinished(letGo);
    await page.keyboard.press('ArrowRight');
    expect(await titleOf(page)).toBe('lamp_1');
    await vi.waitUntil(() => page.evaluate(() => window.isHeld), 60_000);
    expect([await page.textContent('aside'), await page.locator('div.legend').isVisible()]).toEqual(['', false]);
    expect(await page.getByRole('button', { name: 'Pause' }).count()).toBe(1);
    await letGo();

    await shot(`asset=fish_vat&${PLAIN}`);
    await page.getByRole('slider').focus();
    await page.keyboard.press('ArrowRight');
    expect([await titleOf(page), await page.getByRole('slider').inputValue()]).toEqual(['fish_vat', '0.01']);
  });

  test('a search finds what the seed chose, and a density reads as a minimum', async () => {
    const { page } = running();
    const species = inspect(join(out, 'GEN_fish_skin')).facts.find(({ name }) => name === 'species').value;
    await visit(page, `search=${species}`);
    expect(await page.locator('.card strong').allTextContents()).toEqual(['fish_skin', 'fish_vat']);
    await shot(`asset=crate_baked&${PLAIN}`);
    expect(await page.textContent('.minimum')).toMatch(/^Pixels a metre.*\d \(minimum 512\)$/);
  });

  test('two levels stand side by side under one camera, each as it looks alone', async () => {
    const { page } = running();
    const view = `asset=crate_baked&camera=100,10,1&${PLAIN}`;
    const [fine] = halvesOf(await shot(`${view}&beside=LOD0`));
    const [, coarse] = halvesOf(await shot(`${view}&beside=LOD2&level=LOD2`));
    await page.getByLabel('Side by side').selectOption('LOD0');
    const [left, right] = halvesOf(await pictureOf(page));
    expect([changed(left, fine), changed(right, coarse)]).toEqual([0, 0]);
    expect(changed(left, right)).toBeGreaterThan(100);
    expect(await page.textContent('.legend.beside')).toMatch(/^LOD0/);
    await shot(`${view}&beside=source`);
    expect(await page.locator('.split').count()).toBe(0);
  });

  test('a source stands beside its package in the same pose, unless it has changed', async () => {
    const { page, complaints } = running();
    const view = 'asset=puppet_1&beside=source';
    const [source, baked] = halvesOf(await shot(`${view}&paused=0.4`));
    const [atRest] = halvesOf(await shot(`${view}&paused=0&clip=-`));
    expect(changed(source, atRest)).toBeGreaterThan(100);
    expect(changed(source, baked)).toBeLessThan(changed(source, atRest) / 4);
    expect(await page.textContent('.legend.beside')).toMatch(/^puppet\.glb · [\d,]+ triangles$/);
    await shot(`asset=lamp_1&${PLAIN}`);
    appendFileSync(join(home, 'puppet.glb'), '    ');
    await shot(`${view}&paused=0`);
    expect(await page.textContent('.legend.beside')).toContain('puppet.glb has changed since');
    expect(complaints.splice(0)).toEqual([expect.stringContaining('422')]);
  });

  test('one finger orbits, and two zoom', async () => {
    const { page } = running();
    const before = await shot(`asset=lamp_1&${PLAIN}`);
    const session = await page.context().newCDPSession(page);
    await session.send('Emulation.setTouchEmulationEnabled', { enabled: true });
    onTestFinished(() => session.detach());
    async function drag(from, to) {
      const address = page.url();
      for (const [type, places] of Object.entries({ touchStart: from, touchMove: to, touchEnd: [] }))
        await session.send('Input.dispatchTouchEvent', {
          type,
          touchPoints: places.map((x, id) => ({ x, y: 300, id })),
        });
      await page.waitForURL((url) => url.href !== address && url.searchParams.has('camera'));
      return new URL(page.url()).searchParams.get('camera').split(',').map(Number);
    }
    const [azimuth, ...rest] = await drag([200], [260]);
    expect([azimuth < 0, ...rest.slice(0, 2)]).toEqual([true, 22, 1]);
    expect(changed(before, await pictureOf(page))).toBeGreaterThan(300);
    expect((await drag([220, 300], [180, 340])).slice(0, 3)).toEqual([azimuth, 22, expect.closeTo(0.5, 1)]);
  });

  test('it locks and unlocks a package and a scene', async () => {
    const { page } = running();
    const scene = saveScene(out, { ...sceneOf([placed('lamp_1', [0, 0, 30])]), id: 'held_1' });
    onTestFinished(() => rmSync(scene, { recursive: true }));
    const isLocked = (name) => existsSync(join(out, name, `${name}.lock.json`));
    await visit(page, `asset=lamp_1&${PLAIN}`);
    await press(page, 'Lock');
    await page.getByRole('button', { name: 'Locked', exact: true }).waitFor();
    expect(isLocked('GEN_lamp_1')).toBe(true);
    await press(page, 'Locked');
    await page.getByRole('button', { name: 'Lock', exact: true }).waitFor();
    await visit(page, 'scene=held_1&paused=0');
    await press(page, 'Lock');
    await page.getByRole('button', { name: 'Locked', exact: true }).waitFor();
    expect([isLocked('GEN_lamp_1'), isLocked('SCN_held_1')]).toEqual([false, true]);
    await page.waitForSelector('[aria-label=Scene] .stage[aria-busy=false]');
    await page.keyboard.press('Escape');
    expect(await focusOf(page)).toBe('held_1');
    await press(page, 'Locked');
    expect(await page.locator('.card:has(.badge) strong').allTextContents()).toEqual(['held_1', 'lamp_1']);
  });

  test('a page recovers when the server is back, and a failure is legible at any width', async () => {
    vi.stubEnv('MESHKILN_FAULT', 'unwrap:nan');
    expect(await bake('lamp.ts', '--seed', '2', '--atlas', '128', '--no-proof').finally(vi.unstubAllEnvs)).toBe(1);
    onTestFinished(() => rmSync(join(out, 'dumps/Dump_lamp_2.bin')));
    let server = await startViewer(out, { port: 0 });
    const { url } = server;
    const page = await openPage(running().browser, url, [], { viewport: { width: 1280, height: 720 } });
    onTestFinished(() => page.close().then(() => server.close()));
    await page.goto(`${url}?search=lamp_2`);
    await page.waitForSelector('.card');
    await server.close();
    for (const [id, place] of Object.entries({ lamp_1: '.empty', lamp_2: '.failure .empty' })) {
      await visit(page, `asset=${id}`);
      await page.locator(`${place}:visible`).getByText('The viewer does not answer').waitFor();
    }
    server = await startViewer(out, { port: Number(new URL(url).port) });

    const panel = page.locator('.panels img').first();
    expect((await panel.boundingBox()).width).toBeGreaterThanOrEqual(400);
    await panel.click();
    expect((await page.locator('dialog img').boundingBox()).width).toBeGreaterThanOrEqual(600);
    await page.keyboard.press('Escape');
    expect([await page.locator('dialog').isVisible(), await titleOf(page)]).toEqual([false, 'lamp_2']);
    for (const width of [1100, 500]) {
      await page.setViewportSize({ width, height: 500 });
      expect(await page.locator('.timeline').evaluate(brokenWords)).toEqual([]);
    }
    await visit(page, `asset=lamp_1&${PLAIN}`);
    await page.waitForSelector('.stage[aria-busy=false] canvas');
  });
}

/** Those that lie on two lines. */
function brokenWords(table) {
  const texts = [...table.querySelectorAll('td, th')]
    .flatMap((cell) => [...cell.childNodes])
    .filter(({ data }) => data);
  return texts.flatMap((text) =>
    [...text.data.matchAll(/\w+/g)].flatMap(({ 0: word, index }) => {
      const range = new Range();
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      return range.getClientRects().length > 1 ? word : [];
    }),
  );
}
