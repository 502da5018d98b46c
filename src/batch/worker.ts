import { workerData } from 'piscina';
import { Arena } from '../ecs/arena.js';
import { World } from '../ecs/world.js';
import { type Outcome, runTask, type Task } from './task.js';

const world = new World(new Arena(workerData as SharedArrayBuffer));

export default (task: Task): Promise<Outcome> => runTask(task, world);
