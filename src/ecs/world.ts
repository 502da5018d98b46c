import {
  addComponent,
  addEntity,
  createRelation,
  createWorld,
  hasComponent,
  Not,
  query,
  removeComponent,
  resetWorld,
} from 'bitecs';
import { BakeError } from '../io/errors.js';
import type { Arena } from './arena.js';
import { type ComponentName, ENTITY_KINDS, type EntityKind, MAX_ENTITIES, type Row } from './components.js';

export interface Filter {
  readonly without?: ComponentName;
  readonly childOf?: number;
}

/** A component for what is no number, such as a plan or a verdict. It stays in the worker, outside the arena. */
export class Local<T> {
  declare readonly holds: T;
  constructor(readonly name: string) {}
}

/** A bitecs world whose components are an arena's columns. It holds one asset at a time. */
export class World {
  private readonly entities = createWorld();
  private readonly childOf = createRelation();
  private readonly locals = new Map<Local<unknown>, unknown[]>();

  constructor(readonly arena: Arena) {}

  reset(): void {
    resetWorld(this.entities);
    this.locals.clear();
    this.arena.reset();
  }

  spawn(kind: EntityKind, parent: number, name?: string): number {
    const entity = addEntity(this.entities);
    if (entity >= MAX_ENTITIES)
      throw new BakeError('arena-full', `the arena is full: an asset may have ${MAX_ENTITIES - 1} entities`);
    this.arena.lastEntity = entity;
    this.set(entity, 'Entity', {
      kind: ENTITY_KINDS.indexOf(kind),
      parent,
      name: name ? this.arena.store.putText(name) : 0,
    });
    if (parent) addComponent(this.entities, entity, this.childOf(parent));
    return entity;
  }

  /** Adds the component if the entity lacks it, and stores the values given. */
  set<Name extends ComponentName>(entity: number, name: Name, values: Partial<Row<Name>>): void {
    const columns: Readonly<Record<string, Float64Array>> = this.arena.columns[name];
    addComponent(this.entities, entity, columns);
    for (const field in values) columns[field][entity] = values[field as keyof Row<Name>] as number;
  }

  remove(entity: number, name: ComponentName): void {
    removeComponent(this.entities, entity, this.arena.columns[name]);
  }

  get<Name extends ComponentName>(entity: number, name: Name): Row<Name> {
    const columns: Readonly<Record<string, Float64Array>> = this.arena.columns[name];
    const row: Record<string, number> = {};
    for (const field in columns) row[field] = columns[field][entity];
    return row as Row<Name>;
  }

  attach<T>(entity: number, local: Local<T>, value: T): void {
    const values = this.locals.get(local) ?? [];
    values[entity] = value;
    this.locals.set(local, values);
  }

  holds(entity: number, local: Local<unknown>): boolean {
    return this.locals.get(local)?.[entity] !== undefined;
  }

  read<T>(entity: number, local: Local<T>): T {
    const value = this.locals.get(local)?.[entity];
    if (value === undefined) throw new Error(`entity ${entity} has no ${local.name} yet`);
    return value as T;
  }

  has(entity: number, name: ComponentName): boolean {
    return hasComponent(this.entities, entity, this.arena.columns[name]);
  }

  nameOf(entity: number): string {
    return this.arena.store.text(this.arena.columns.Entity.name[entity]);
  }

  /** Sorted, because the order of a bitecs query depends on its history. */
  query(names: readonly ComponentName[], { without, childOf }: Filter = {}): number[] {
    const { columns } = this.arena;
    const terms: unknown[] = names.map((name) => columns[name]);
    if (without) terms.push(Not(columns[without]));
    if (childOf) terms.push(this.childOf(childOf));
    return Array.from(query(this.entities, terms)).sort((a, b) => a - b);
  }
}
