// Text goes into the page through these alone, as text nodes. Nothing is ever parsed as HTML.
import type { StarFault } from '../protocol.js';

export type Child = Node | string | false | undefined;

/** `selector` is a tag, and any classes after dots. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  selector: Tag | `${Tag}.${string}`,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const [tag, ...classes] = selector.split('.');
  const made = Object.assign(document.createElement(tag as Tag), properties);
  made.classList.add(...classes);
  return fill(made, ...children);
}

export function fill<Parent extends HTMLElement>(parent: Parent, ...children: Child[]): Parent {
  parent.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
  return parent;
}

export const div = (classes: string, ...children: Child[]): HTMLDivElement =>
  element<'div'>(classes ? `div.${classes}` : 'div', {}, ...children);

export const button = (text: string, title: string, onclick: () => void): HTMLButtonElement =>
  element('button', { type: 'button', title, onclick }, text);

export function starButton(onclick: () => void): HTMLButtonElement {
  return element('button.star', { type: 'button', ariaLabel: 'Star', title: 'Star (S)', onclick });
}

export const STAR_FAULTS: Readonly<Record<StarFault, string>> = {
  missing: 'Starred, but not baked here',
  differs: 'Another variant is starred',
};

/** It is lit only on the variant that was starred. */
export function showStar(star: HTMLButtonElement, state: StarFault | 'here' | undefined): void {
  const fault = state && state !== 'here' && STAR_FAULTS[state];
  const title = fault ? `${fault}. Unstar it (S)` : 'Star (S)';
  const ariaPressed = fault ? 'mixed' : String(state === 'here');
  if (star.title === title && star.ariaPressed === ariaPressed) return;
  Object.assign(star, { title, ariaPressed, textContent: state === 'here' ? '★' : '☆' });
}

export const lockBadge = (): HTMLElement => element('span.badge', {}, 'Locked');

/** A row of buttons, of which one is pressed. */
export class Choices<Value extends string> {
  readonly root: HTMLElement;

  constructor(
    name: string,
    labels: Iterable<readonly [Value, string]>,
    private readonly choose: (value: Value) => void,
  ) {
    this.root = element('div.choices', { role: 'group', ariaLabel: name });
    this.offer(labels);
  }

  offer(labels: Iterable<readonly [Value, string]>): void {
    const buttons = [...labels].map(([value, text]) =>
      element('button', { type: 'button', value, onclick: () => this.choose(value) }, text),
    );
    fill(this.root, ...buttons);
  }

  show(value: Value): void {
    for (const choice of this.root.querySelectorAll('button')) choice.ariaPressed = String(choice.value === value);
  }
}

export const labelsOf = <Value extends string>(labels: Readonly<Record<Value, string>>): [Value, string][] =>
  Object.entries(labels) as [Value, string][];

/** The first cell of each row is its heading. */
export const table = (rows: readonly (readonly Child[])[]): HTMLTableElement =>
  element(
    'table',
    {},
    ...rows.map(([heading, ...cells]) =>
      element('tr', {}, element('th', {}, heading), ...cells.map((cell) => element('td', {}, cell))),
    ),
  );

export const section = (title: string, ...children: Child[]): HTMLElement =>
  element('section', {}, element('h2', {}, title), ...children);

export const list = (items: readonly string[]): HTMLElement =>
  element('ul', {}, ...items.map((item) => element('li', {}, item)));

export function bar(share: number, warns = false): HTMLElement {
  const filled = element('i', { className: warns ? 'warn' : '' });
  filled.style.width = `${100 * Math.min(1, share)}%`;
  return div('bar', filled);
}

export const figure = (value: number): string =>
  value.toLocaleString('en', Math.abs(value) < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 });

export const counted = (count: number, noun: string): string => `${figure(count)} ${noun}${count === 1 ? '' : 's'}`;

/** A path as one word of a shell command. */
export function shellWord(path: string): string {
  const safe = path.startsWith('-') ? `./${path}` : path;
  return /^[\w./:-]+$/.test(safe) ? safe : `'${safe.replaceAll("'", "'\\''")}'`;
}
