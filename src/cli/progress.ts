// How a batch is going, on standard error: a bar on a terminal, and otherwise a line now and then.
import { MultiBar, type SingleBar } from 'cli-progress';
import { withCommas } from '../batch/limits.js';
import type { BakeResult } from '../batch/result.js';
import type { WorkerSlot } from '../batch/worker-slots.js';

const REDRAW_MS = 200;
const PLAIN_LINE_MS = 10_000;
/** With more workers than this, their stages are counted on one line. */
const MAX_SLOT_LINES = 8;
const BAR_WIDTH = 20;

export function duration(seconds: number): string {
  if (seconds < 100) return `${seconds.toFixed(seconds < 10 ? 1 : 0)} s`;
  const minutes = Math.round(seconds / 60);
  return minutes < 100 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

const stageOf = ({ id, baker }: WorkerSlot): string =>
  id === undefined ? 'idle' : (baker?.arena.cursor.stage ?? 'starting');

function slotLines(slots: readonly WorkerSlot[]): string[] {
  if (slots.length <= MAX_SLOT_LINES) return slots.map((slot) => `  ${stageOf(slot).padEnd(9)}${slot.id ?? ''}`);
  const stages = slots.map(stageOf).sort();
  return [
    `  ${[...new Set(stages)].map((name) => `${stages.filter((stage) => stage === name).length} ${name}`).join(', ')}`,
  ];
}

/** The first few wait on their workers' compiling, and would give far too long an estimate. */
const LEAST_FOR_A_RATE = 4;

export class Progress {
  readonly counts = { baked: 0, cached: 0, locked: 0, failed: 0 };
  total = 0;
  private began = performance.now();
  private timer?: NodeJS.Timeout;
  private bars?: MultiBar;

  constructor(private readonly stream: NodeJS.WriteStream = process.stderr) {}

  get done(): number {
    return this.counts.baked + this.counts.cached + this.counts.locked + this.counts.failed;
  }

  get hasBar(): boolean {
    return this.bars !== undefined;
  }

  /** Cached and locked assets take no time, so they are left out of the rate. */
  private status(): string {
    const worked = this.counts.baked + this.counts.failed;
    const rate = (1000 * worked) / (performance.now() - this.began);
    const pace = rate < 1 ? `${(rate * 60).toFixed(1)} a minute` : `${rate.toFixed(1)} a second`;
    return [
      `${withCommas(this.done)} of ${withCommas(this.total)}`,
      ...(this.counts.failed ? [`${withCommas(this.counts.failed)} failed`] : []),
      ...(worked >= LEAST_FOR_A_RATE ? [pace, `${duration((this.total - this.done) / rate)} left`] : []),
    ].join(', ');
  }

  start(total: number, slots: readonly WorkerSlot[]): void {
    this.total = total;
    this.began = performance.now();
    const { stream } = this;
    if (!stream.isTTY || process.env.TERM === 'dumb') {
      this.timer = setInterval(() => this.done < total && this.note(this.status()), PLAIN_LINE_MS);
      return;
    }
    const bars = new MultiBar({
      stream,
      format: (_options, _state, { text }: { text: string }) => text,
      clearOnComplete: true,
      forceRedraw: true,
      // Lines are cut to fit, and no terminal setting is changed that a killed process would leave behind.
      linewrap: true,
    });
    const rows: SingleBar[] = [];
    const draw = (): void => {
      const filled = '█'.repeat(Math.floor((BAR_WIDTH * this.done) / (total || 1))).padEnd(BAR_WIDTH, '░');
      for (const [at, text] of [`${filled} ${this.status()}`, ...slotLines(slots)].entries()) {
        rows[at] ??= bars.create(1, 0, { text });
        rows[at].update(0, { text });
      }
    };
    this.bars = bars;
    this.timer = setInterval(draw, REDRAW_MS);
    draw();
  }

  count({ status }: BakeResult): void {
    this.counts[status]++;
  }

  /** A line that stays, above the bar if there is one. */
  note(line: string): void {
    if (this.bars) this.bars.log(`${line}\n`);
    else this.stream.write(`${line}\n`);
  }

  stop(): void {
    clearInterval(this.timer);
    this.bars?.update();
    this.bars?.stop();
    this.bars = undefined;
  }
}
