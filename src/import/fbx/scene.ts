// The objects of an FBX file, with their properties and the links between them.
import { need } from '../../io/errors.js';
import type { Extras } from '../../model/authored.js';
import { ORIGIN, type Vec3 } from '../../model/model.js';
import { childOf, damaged, type FbxRecord, readRecords } from './records.js';

/** A property is its name, two types and its flags, and then its values. */
const [FLAGS, FIRST_VALUE] = [3, 4];
const MAX_OBJECTS = 1_000_000;
const NOTHING: FbxRecord = { name: '', props: [], nodes: [] };

const propertiesOf = (record = NOTHING): Map<unknown, unknown[]> =>
  new Map(childOf(record, 'Properties70')?.nodes.map(({ props }) => [props[0], props]));

export const textIn = (record: FbxRecord, name: string): string => String(childOf(record, name)?.props[0] ?? '');

/** Empty where the record has no such array. */
export function numbersIn(record: FbxRecord, name: string): number[] {
  const values = childOf(record, name)?.props[0] ?? [];
  need(Array.isArray(values), damaged(`its ${name} are no list of numbers`));
  for (let at = 0; at < values.length; at++) {
    values[at] = Number(values[at]);
    if (!Number.isFinite(values[at])) throw new Error(`a value among its ${name} is not finite`);
  }
  return values;
}

export class FbxObject {
  /** Such as `Model`. */
  readonly kind: string;
  /** Such as `Mesh`. */
  readonly type: string;
  readonly name: string;
  /** What is linked to it, or to one of its properties, in the file's order. */
  readonly links: { readonly source: FbxObject; readonly property: string }[] = [];
  private readonly properties: Map<unknown, unknown[]>;

  constructor(
    readonly record: FbxRecord,
    private readonly defaults?: Map<unknown, unknown[]>,
  ) {
    this.kind = record.name;
    this.name = String(record.props[1] ?? '').replace(/^\w*::/, '');
    this.type = String(record.props[2] ?? '');
    this.properties = propertiesOf(record);
  }

  private values(name: string): unknown[] {
    return (this.properties.get(name) ?? this.defaults?.get(name) ?? []).slice(FIRST_VALUE);
  }

  private numbers(name: string): number[] {
    const numbers = this.values(name).map(Number);
    need(numbers.every(Number.isFinite), `the ${name} of ${this.name || 'the scene'} is not finite`);
    return numbers;
  }

  /** Whether it has a value of its own, and not only the file's default. */
  sets(name: string): boolean {
    return this.properties.has(name);
  }

  number(name: string, fallback = 0): number {
    return this.numbers(name)[0] ?? fallback;
  }

  vector(name: string, fallback = ORIGIN): Vec3 {
    const [x = fallback[0], y = fallback[1], z = fallback[2]] = this.numbers(name);
    return [x, y, z];
  }

  text(name: string): string {
    return String(this.values(name)[0] ?? '');
  }

  sources(kind: string, type?: string): FbxObject[] {
    return this.links.map(({ source }) => source).filter((own) => own.kind === kind && own.type === (type ?? own.type));
  }

  /** The properties that a user added. */
  get extras(): Extras | undefined {
    const added = [...this.properties.values()]
      .filter((props) => String(props[FLAGS]).includes('U') && props.length > FIRST_VALUE)
      .map((props) => {
        const values = props.slice(FIRST_VALUE).map((value) => (typeof value === 'string' ? value : Number(value)));
        return [props[0], values.length > 1 ? values : values[0]];
      });
    return added.length ? Object.fromEntries(added) : undefined;
  }
}

export interface FbxScene {
  readonly objects: readonly FbxObject[];
  readonly byId: ReadonlyMap<unknown, FbxObject>;
  /** The models at the top are linked to it. */
  readonly root: FbxObject;
  readonly settings: FbxObject;
  readonly creator: string;
  readonly isText: boolean;
}

export function readScene(bytes: Uint8Array): FbxScene {
  const { top, isText } = readRecords(bytes);
  const [listed, connections] = [childOf(top, 'Objects'), childOf(top, 'Connections')];
  need(listed && connections, 'it is cut off: it has no objects, or no links between them');
  need(listed.nodes.length <= MAX_OBJECTS, `it has more than ${MAX_OBJECTS / 1e6} million objects, which is the limit`);
  const templates = new Map(
    childOf(top, 'Definitions')?.nodes.map((kind) => [kind.props[0], propertiesOf(childOf(kind, 'PropertyTemplate'))]),
  );
  const objects = listed.nodes.map((record) => new FbxObject(record, templates.get(record.name)));
  const root = new FbxObject(NOTHING);
  const byId = new Map(objects.map((object) => [object.record.props[0], object])).set(0, root);
  for (const { props } of connections.nodes) {
    const source = byId.get(props[1]);
    if (source) byId.get(props[2])?.links.push({ source, property: String(props[3] ?? '') });
  }
  const settings = new FbxObject(childOf(top, 'GlobalSettings') ?? NOTHING);
  const creator = textIn(childOf(top, 'FBXHeaderExtension') ?? NOTHING, 'Creator');
  return { objects, byId, root, settings, creator, isText };
}
