/** Hands out names, and numbers any that has been taken. */
export class UniqueNames {
  /** For each name in use, the last number that was put after it. */
  private readonly taken = new Map<string, number>();

  constructor(reserved: Iterable<string> = []) {
    for (const name of reserved) this.taken.set(name, 1);
  }

  take(wanted: string): string {
    let name = wanted;
    for (let number = this.taken.get(wanted) ?? 1; this.taken.has(name); this.taken.set(wanted, number))
      name = `${wanted}_${++number}`;
    this.taken.set(name, 1);
    return name;
  }
}
