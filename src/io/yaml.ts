// YAML (and so JSON) checked against a schema, with messages that give the file, the line and the nearest valid name.
import { isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from 'yaml';
import type { z } from 'zod';
import { InputError, messageOf } from './errors.js';
import { nearestName } from './nearest.js';
import { expandAliases } from './yaml-aliases.js';

export type YamlPath = readonly PropertyKey[];

/** The end of a message about a name that is not known: the nearest one, or else all of them. */
export function suggestion(name: string, known: readonly string[]): string {
  const nearest = nearestName(name, known);
  return nearest ? `did you mean "${nearest}"?` : `expected one of ${known.join(', ')}`;
}

const TYPE_WORDS: Readonly<Record<string, string>> = {
  int: 'a whole number',
  number: 'a number',
  string: 'text',
  boolean: 'true or false',
  object: 'names with values',
  record: 'names with values',
  array: 'a list',
  tuple: 'a list',
};

const quote = (value: unknown): string =>
  value === undefined || value === null
    ? 'nothing'
    : typeof value === 'number'
      ? String(value)
      : JSON.stringify(value).slice(0, 60);

/** Plain words for the issues that a schema does not word itself. */
export function explain(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case 'unrecognized_keys': {
      const known = Object.keys((issue.inst as z.ZodObject).shape ?? {});
      return `unknown name "${issue.keys[0]}"; ${suggestion(issue.keys[0], known)}`;
    }
    case 'invalid_value':
      return `${quote(issue.input)} is not known; ${suggestion(String(issue.input), issue.values.map(String))}`;
    case 'invalid_type':
      return `expected ${TYPE_WORDS[issue.expected] ?? issue.expected}, found ${quote(issue.input)}`;
    case 'too_small':
    case 'too_big': {
      const [side, beyond, bound] =
        issue.code === 'too_small' ? ['at least', 'more than', issue.minimum] : ['at most', 'less than', issue.maximum];
      const unit = issue.origin === 'array' ? ' items' : issue.origin === 'string' ? ' characters' : '';
      return `expected ${issue.inclusive === false ? beyond : side} ${bound}${unit}, found ${quote(issue.input)}`;
    }
    default:
      return undefined;
  }
}

/** For a line that the parser's own message would not explain. */
function causeOf(line: string): string | undefined {
  if (/^ *\/[/*]/.test(line)) return 'a comment starts with #';
  return line.startsWith('```') ? 'remove the lines of ``` that were pasted with it' : undefined;
}

/** Where a schema wants a number and finds one in quotes, as scripts write them, the quotes go. True if any did. */
function unquoteNumbers(data: unknown, issues: readonly z.core.$ZodIssue[]): boolean {
  let changed = false;
  for (const issue of issues) {
    if (issue.code !== 'invalid_value' && !(issue.code === 'invalid_type' && issue.expected === 'number')) continue;
    type Holder = Record<PropertyKey, unknown> | undefined;
    const holder = issue.path.slice(0, -1).reduce((outer: Holder, step) => outer?.[step] as Holder, data as Holder);
    const key = issue.path.at(-1) ?? '';
    const value = holder?.[key];
    if (!holder || typeof value !== 'string' || !/^-?\d+(\.\d+)?$/.test(value)) continue;
    holder[key] = Number(value);
    changed = true;
  }
  return changed;
}

export class YamlFile {
  /** Null for a file with nothing but comments. */
  readonly data: unknown;
  private readonly lines = new LineCounter();
  private readonly contents: unknown;

  constructor(
    text: string,
    readonly fileName: string,
  ) {
    // Text pasted from a web page has no-break spaces where YAML needs plain ones.
    const spaced = text.replace(/(?<=^|[:,-])[ \u00a0]+/gm, (gap) => ' '.repeat(gap.length));
    const document = parseDocument(spaced, {
      logLevel: 'error',
      lineCounter: this.lines,
      prettyErrors: false,
      merge: true,
    });
    const [error] = document.errors;
    const errorAt = (offset: number, complaint: string): InputError =>
      new InputError(`${fileName}:${this.lines.linePos(offset).line}: ${complaint}`);
    if (error)
      throw errorAt(error.pos[0], causeOf(spaced.slice(spaced.lastIndexOf('\n', error.pos[0]) + 1)) ?? error.message);
    expandAliases(document.contents, ({ range }, complaint) => errorAt(range?.[0] ?? 0, complaint));
    this.contents = document.contents;
    try {
      this.data = document.toJS();
    } catch (cause) {
      throw new InputError(`${fileName}: ${messageOf(cause)}`);
    }
  }

  /** The line of the name or item at `path`, or of the last one on the way that exists. */
  lineOf(path: YamlPath): number {
    let node = this.contents;
    let offset = isNode(node) ? node.range?.[0] : 0;
    for (const step of path) {
      const pair = isMap(node)
        ? node.items.find(({ key }) => isScalar(key) && String(key.value) === String(step))
        : undefined;
      node = isSeq(node) ? node.items[Number(step)] : pair?.value;
      const label = pair?.key ?? node;
      if (isNode(label)) offset = label.range?.[0];
    }
    return Math.max(1, this.lines.linePos(offset ?? 0).line);
  }

  /** An error about the value at `path`, for the caller to throw. */
  errorAt(path: YamlPath, complaint: string): InputError {
    const name = path
      .map((step) => (typeof step === 'number' ? `[${step}]` : `.${String(step)}`))
      .join('')
      .replace(/^\./, '');
    return new InputError(`${this.fileName}:${this.lineOf(path)}: ${name && `${name}: `}${complaint}`);
  }

  /** The data as the schema types it. Use strict objects, so that a misspelt name is caught. */
  parse<T>(schema: z.ZodType<T>): T {
    const result = schema.safeParse(this.data, { error: explain });
    if (result.success) return result.data;
    if (unquoteNumbers(this.data, result.error.issues)) return this.parse(schema);
    // A misspelt name also makes the right one missing, and the misspelling is the cause.
    const unknown = result.error.issues.find((issue) => issue.code === 'unrecognized_keys');
    if (unknown) throw this.errorAt([...unknown.path, unknown.keys[0]], unknown.message);
    const [{ path, message }] = result.error.issues;
    throw this.errorAt(path, message);
  }
}
