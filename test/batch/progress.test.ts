import { Writable } from 'node:stream';
import { afterEach, expect, test, vi } from 'vitest';
import { Sheet } from '../../src/batch/sheet.js';
import { Progress } from '../../src/cli/progress.js';
import { Arena } from '../../src/ecs/arena.js';

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllEnvs();
});

/** What is printed in the ten seconds that 20 of 130 assets take to bake, with 10 more cached. */
function printedOn(terminal, total = 130) {
  vi.useFakeTimers();
  vi.stubEnv('TERM', 'xterm');
  let text = '';
  const stream = new Writable({
    write(chunk, _, done) {
      text += chunk;
      done();
    },
  });
  const progress = new Progress(Object.assign(stream, terminal));
  const arena = new Arena();
  progress.start(total, [{ id: 'rock_7', baker: { arena } }, {}]);
  arena.moveCursor('unwrap', 1);
  for (let at = 0; at < 30; at++) progress.count({ status: at < 10 ? 'cached' : 'baked' });
  vi.advanceTimersByTime(10_000);
  progress.stop();
  return text;
}

test("a terminal shows a bar, the rate, the time left and each worker's stage", () => {
  const text = printedOn({ isTTY: true, columns: 80 });
  expect(text).toContain('████░░░░░░░░░░░░░░░░ 30 of 130, 2.0 a second, 50 s left');
  expect(text).toMatch(/unwrap +rock_7[\s\S]*idle/);
});

test('anything else gets plain lines', () => {
  expect(printedOn({})).toBe('30 of 130, 2.0 a second, 50 s left\n');
});

test('plain lines end with the last asset, though a sheet may still be in hand', () => {
  expect(printedOn({}, 30)).toBe('');
});

test.each([1, 240, 241, 10_000])('a sheet of %i assets draws an even sample of at most 240', async (total) => {
  const sheet = new Sheet('unwritten.png', total);
  for (let index = total - 1; index >= 0; index--) sheet.offer(index, `${index}`);
  const places = sheet.sample.map(Number);
  const step = total / Math.min(total, 240);
  expect(places).toHaveLength(Math.min(total, 240));
  for (const [cell, place] of places.entries()) expect(Math.abs(place - cell * step)).toBeLessThanOrEqual(1);
});

test('no time left is given from the first asset alone', () => {
  const progress = new Progress({ write() {} });
  progress.total = 4;
  progress.count({ status: 'baked' });
  expect(progress.status()).toBe('1 of 4');
});
