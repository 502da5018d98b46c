// A Baker's thread runs this in place of its own task, to measure the bake.
import type { Task } from '../batch/task.js';
import { world } from '../batch/worker.js';
import { type MeasuredOutcome, measureTask } from './measure.js';

export const measure = (task: Task): Promise<MeasuredOutcome> => measureTask(task, world);
