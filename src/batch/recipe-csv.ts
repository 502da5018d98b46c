// A recipe as a spreadsheet saves it: a row for each entry, and a column for each key or parameter.
import { dirname } from 'node:path';
import { CsvError, parse } from 'csv-parse/sync';
import { InputError } from '../io/errors.js';
import { nearestName } from '../io/nearest.js';
import { readText } from '../io/text-file.js';
import { explain, type YamlPath } from '../io/yaml.js';
import type { Entry } from './entry.js';
import { MAX_ASSETS, MAX_CSV_LINE_LENGTH, MAX_CSV_MEGABYTES, tooManyAssets, withCommas } from './limits.js';
import { countSeeds, hasAmbiguousComma, parseSeeds } from './seeds.js';
import { type EntryData, entrySchema, gradeSchema, MESH_KEYS } from './settings.js';

const CONTROLS = Object.keys(gradeSchema.shape).map((control) => `grade.${control}`);
const KEYS = [...Object.keys(entrySchema.shape).filter((key) => key !== 'set' && key !== 'grade'), ...CONTROLS];
const NUMBER_KEYS = ['quality', 'atlas', 'size'];
const DELIMITERS = [',', ';', '\t'];
const MAX_TITLE_LINES = 50;
/** Fewer rows than this are planned quickly enough to be counted then. */
const MANY_ROWS = 10_000;

function columnOf(cell: string): string {
  const name = cell.trim().toLowerCase();
  return name === 'seed' ? 'seeds' : name;
}

interface Header {
  readonly line: number;
  readonly delimiter: string;
  readonly columns: readonly string[];
}

/** The header is the line that names the most keys, `archetype` or `mesh` among them. It shows the delimiter. */
function findHeader(text: string, path: string): Header {
  const lines = text.split('\n', MAX_TITLE_LINES);
  const candidates = lines.flatMap((row, at) =>
    DELIMITERS.map((delimiter) => {
      const columns = row.replaceAll('"', '').split(delimiter).map(columnOf);
      const named = columns.includes('archetype') || columns.includes('mesh');
      return {
        line: at + 1,
        delimiter,
        columns,
        keys: named ? columns.filter((name) => KEYS.includes(name)).length : 0,
      };
    }),
  );
  const [best] = candidates.toSorted((a, b) => b.keys - a.keys);
  if (best.keys) return best;
  for (const { line, columns } of candidates) {
    for (const name of columns.filter((column) => /^\w+$/.test(column))) {
      const meant = nearestName(name, ['archetype', 'mesh']);
      if (meant) throw new InputError(`${path}:${line}: unknown column "${name}"; did you mean "${meant}"?`);
    }
  }
  throw new InputError(`${path}:1: expected a header row with a column named archetype or mesh`);
}

class Row implements Entry {
  readonly inRecipe = true;
  data: EntryData = {};

  constructor(
    private readonly path: string,
    private readonly line: number,
  ) {}

  get place(): string {
    return `${this.path}:${this.line}`;
  }

  get folder(): string {
    return dirname(this.path);
  }

  errorAt(path: YamlPath, complaint: string): InputError {
    const column = path[0] === 'grade' ? path.join('.') : String(path[path[0] === 'set' ? 1 : 0] ?? '');
    const isUnknown = path[0] === 'set' && /no parameter/.test(complaint);
    const key = isUnknown && nearestName(column, KEYS);
    const hint = isUnknown ? ' A column whose name starts with # is passed over.' : '';
    const cause = key && key !== column ? `unknown column; did you mean "${key}"?` : complaint + hint;
    return new InputError(`${this.place}: ${column && `${column}: `}${cause}`);
  }

  /** Reads a comma in a number as the decimal point, unless it could as well mark thousands. */
  private withPoints(column: string, cell: string): string {
    if (!/^[-\d.,|\s]+$/.test(cell)) return cell;
    if (/(^|[^\d])[1-9]\d{0,2},\d{3}(?!\d)/.test(cell))
      throw this.errorAt([column], `the comma in "${cell}" could mark decimals or thousands; write a point, or none`);
    return cell.replaceAll(',', '.');
  }

  private valueOf(key: string, cell: string): unknown {
    const number = (text: string): unknown => (Number.isNaN(Number(text)) ? text : Number(text));
    if ((key === 'seeds' || key === 'instances') && hasAmbiguousComma(cell)) {
      const fix = 'write one number with no comma, or a list with a space after each';
      throw this.errorAt([key], `the comma in "${cell}" could part a list, or mark decimals or thousands; ${fix}`);
    }
    if (key === 'instances') return cell.split(/\s*[,|]\s*|\s+/).map(number);
    return NUMBER_KEYS.includes(key) ? number(this.withPoints(key, cell)) : cell;
  }

  read(columns: readonly string[], cells: readonly string[]): this {
    const isMesh = Boolean(cells[columns.indexOf('mesh')]);
    const values: [string, unknown][] = [];
    const set: [string, string][] = [];
    const grade: [string, string][] = [];
    for (const [at, cell] of cells.entries()) {
      const column = columns[at];
      if (!cell || column?.startsWith('#')) continue;
      if (!column) throw this.errorAt([], `"${cell}" is in a column with no name; put quotes round a cell with commas`);
      // On an archetype's row, a mesh's key such as `size` can only mean a parameter.
      const isKey = KEYS.includes(column) && (isMesh || !MESH_KEYS.some((key) => key === column));
      if (column.startsWith('grade.')) grade.push([column.slice('grade.'.length), this.withPoints(column, cell)]);
      else if (isKey) values.push([column, this.valueOf(column, cell)]);
      else set.push([column.replace(/^set\./, ''), this.withPoints(column, cell)]);
    }
    if (grade.length) values.push(['grade', Object.fromEntries(grade)]);
    const given = { ...Object.fromEntries(values), set: Object.fromEntries(set) };
    const { data, error } = entrySchema.safeParse(given, { error: explain });
    if (error) throw this.errorAt(error.issues[0].path, error.issues[0].message);
    this.data = data;
    return this;
  }
}

/** Before any line is parsed, which takes far more time and memory. */
function checkLines(text: string, path: string): void {
  for (let start = 0, line = 1; start < text.length; line++) {
    const end = text.indexOf('\n', start) + 1 || text.length;
    if (end - start > MAX_CSV_LINE_LENGTH)
      throw new InputError(`${path}:${line}: a line holds at most ${withCommas(MAX_CSV_LINE_LENGTH)} characters`);
    if (line > MAX_ASSETS + MAX_TITLE_LINES)
      throw new InputError(`${path}: it has too many rows: a batch holds at most ${withCommas(MAX_ASSETS)} assets`);
    start = end;
  }
}

/** Counts the seeds of the rows that need no parser, which are at most as many as there are. */
function checkSeedCount(text: string, { line, delimiter, columns }: Header, path: string): void {
  const column = columns.indexOf('seeds');
  const rows = column < 0 ? [] : text.split('\n');
  for (let at = line, count = 0; at < rows.length && rows.length > MANY_ROWS; at++) {
    if (rows[at].includes('"')) continue;
    count += countSeeds(parseSeeds(rows[at].split(delimiter, column + 1)[column]) ?? []);
    if (count > MAX_ASSETS) throw new InputError(`${path}:${at + 1}: ${tooManyAssets(count)}`);
  }
}

export function readCsvRecipe(path: string, ownSeeds: boolean): Entry[] {
  const text = readText(path, MAX_CSV_MEGABYTES);
  checkLines(text, path);
  const header = findHeader(text, path);
  if (ownSeeds) checkSeedCount(text, header, path);
  const { line, delimiter } = header;
  const above = text.split('\n', line - 1).reduce((length, row) => length + row.length + 1, 0);
  const rows: Row[] = [];
  let columns: string[] | undefined;
  const take = (record: string[], { lines }: { lines: number }): undefined => {
    const cells = record.map((cell) => cell.trim());
    const row = new Row(path, line - 1 + lines);
    if (columns) {
      if (cells.some((cell, at) => cell && !columns?.[at]?.startsWith('#'))) rows.push(row.read(columns, cells));
      return;
    }
    columns = cells.map(columnOf);
    const twice = columns.find((name, at) => /^[^#]/.test(name) && columns?.indexOf(name) !== at);
    if (twice) throw row.errorAt([], `two columns are named "${twice}"`);
  };
  try {
    const options = { delimiter, trim: true, relax_quotes: true, relax_column_count: true, on_record: take };
    parse(text.slice(above), options);
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw new InputError(`${path}:${line - 1 + Number(error.lines)}: a quote is not closed, or text follows it`);
  }
  if (!rows.length) throw new InputError(`${path}:${line}: expected a row below the header`);
  return rows;
}
