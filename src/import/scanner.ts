import { asUtf8, ENCODING_FAULT, illegibleAt } from '../io/text.js';

const NEWLINE = 10;
const RETURN = 13;
const SPACE = 32;
const [HASH, PLUS, COMMA, MINUS, POINT, SLASH, ZERO, BACKSLASH] = Buffer.from('#+,-./0\\');
const EXACT_DIGITS = 15;
const POWERS_OF_TEN = Float64Array.from({ length: EXACT_DIGITS + 1 }, (_, exponent) => Number(`1e${exponent}`));
const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?$/;
const NOT_FINITE = /^[+-]?(nan|inf|1[.,]#)/i;

/** Words and numbers, read straight from the bytes: a large mesh is longer than the longest string. */
export class Scanner {
  at = 0;
  /** UTF-8. */
  readonly bytes: Buffer;
  private decimalMark = 0;

  constructor(bytes: Uint8Array) {
    this.bytes = asUtf8(bytes);
  }

  isAtEnd(): boolean {
    return this.at >= this.bytes.length;
  }

  /** Goes on to the next word, on whichever line. False at the end of the file. */
  hasWord(): boolean {
    const { bytes } = this;
    while (this.at < bytes.length && bytes[this.at] <= SPACE) this.at++;
    return this.at < bytes.length;
  }

  /** Goes on to the next word of this line, if there is one before a comment. A backslash continues the line. */
  hasWordOnLine(): boolean {
    const { bytes } = this;
    for (; this.at < bytes.length; this.at++) {
      const byte = bytes[this.at];
      if (byte === BACKSLASH && bytes[this.at + 1] <= RETURN) {
        this.at += bytes[this.at + 1] === RETURN && bytes[this.at + 2] === NEWLINE ? 2 : 1;
      } else if (byte > SPACE) return byte !== HASH;
      else if (byte === NEWLINE || byte === RETURN) return false;
    }
    return false;
  }

  skipLine(): void {
    const { bytes } = this;
    while (this.at < bytes.length && bytes[this.at] !== NEWLINE && bytes[this.at] !== RETURN) this.at++;
  }

  restOfLine(): string {
    const start = this.at;
    this.skipLine();
    return this.bytes.toString('utf8', start, this.at).trim();
  }

  skipWord(): void {
    while (this.bytes[this.at] > SPACE) this.at++;
  }

  word(): string {
    const start = this.at;
    this.skipWord();
    return this.bytes.toString('utf8', start, this.at);
  }

  /** Steps over a lower-case `keyword` if it is the next word, in either case. */
  takeWord(keyword: string): boolean {
    const { bytes, at } = this;
    for (let k = 0; k < keyword.length; k++)
      if ((bytes[at + k] | SPACE) !== (keyword.charCodeAt(k) | SPACE)) return false;
    if (bytes[at + keyword.length] > SPACE) return false;
    this.at += keyword.length;
    return true;
  }

  takeSlash(): boolean {
    if (this.bytes[this.at] !== SLASH) return false;
    this.at++;
    return true;
  }

  /** Whether the word goes on, with something other than a slash. */
  hasField(): boolean {
    return this.bytes[this.at] > SPACE && this.bytes[this.at] !== SLASH;
  }

  /** A whole number that ends at a space or a slash. */
  index(): number {
    const { bytes } = this;
    const start = this.at;
    if (bytes[start] === MINUS || bytes[start] === PLUS) this.at++;
    const firstDigit = this.at;
    let value = 0;
    while (bytes[this.at] >= ZERO && bytes[this.at] <= ZERO + 9) value = value * 10 + bytes[this.at++] - ZERO;
    if (this.at > firstDigit && !this.hasField()) return bytes[start] === MINUS ? -value : value;
    this.at = start;
    return this.fail(`${quote(this.word())} is not a vertex number`);
  }

  /** The next number on this line. It may have a decimal comma, if the file's other numbers do. */
  number(isOptional = false): number {
    if (!this.hasWordOnLine()) this.fail(this.isAtEnd() ? 'the file is cut off' : 'a number is missing');
    const { bytes } = this;
    const start = this.at;
    let at = bytes[start] === MINUS ? start + 1 : start;
    let value = 0;
    let digits = 0;
    let wholeDigits = -1;
    for (; ; at++) {
      const byte = bytes[at];
      if (byte >= ZERO && byte <= ZERO + 9) {
        value = value * 10 + byte - ZERO;
        digits++;
      } else if (byte === this.decimalMark && byte !== 0 && wholeDigits < 0) wholeDigits = digits;
      else break;
    }
    if (bytes[at] > SPACE || digits === 0 || digits > EXACT_DIGITS || wholeDigits === digits)
      return this.rareNumber(isOptional);
    this.at = at;
    if (wholeDigits >= 0) value /= POWERS_OF_TEN[digits - wholeDigits];
    return bytes[start] === MINUS ? -value : value;
  }

  /** For a value that can be done without. Exporters write anything for the normal of a face with no area. */
  numberOrNaN(): number {
    return this.hasWordOnLine() ? this.number(true) : Number.NaN;
  }

  fail(cause: string): never {
    let line = 1;
    for (let at = 0; at < this.at; at++) {
      if (this.bytes[at] === NEWLINE || (this.bytes[at] === RETURN && this.bytes[at + 1] !== NEWLINE)) line++;
    }
    throw new Error(`line ${line}: ${illegibleAt(this.restOfLine()) < 0 ? cause : `it ${ENCODING_FAULT}`}`);
  }

  private rareNumber(isOptional: boolean): number {
    const word = this.word();
    const text = word.replace(/,(?=\d)/, '.');
    if (isOptional && !DECIMAL.test(text)) return Number.NaN;
    if (NOT_FINITE.test(word)) this.fail(`${quote(word)} is not a finite number`);
    if (!DECIMAL.test(text)) this.fail(`${quote(word)} is not a number`);
    if (text.includes('.')) {
      const mark = text === word ? POINT : COMMA;
      this.decimalMark ||= mark;
      if (mark !== this.decimalMark)
        this.fail(`${quote(word)} is ambiguous: the file has both decimal points and commas`);
    }
    return Number(text);
  }
}

const quote = (word: string): string => JSON.stringify(word.slice(0, 40));
