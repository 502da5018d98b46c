/** Rows in aligned columns. */
export function table(rows: readonly (readonly (string | number)[])[], indent = ''): string {
  const cells = rows.map((row) => row.map(String));
  const widths = cells.reduce<number[]>(
    (widest, row) =>
      Object.assign(
        widest,
        row.map((cell, column) => Math.max(widest[column] ?? 0, cell.length)),
      ),
    [],
  );
  return cells
    .map(
      (row) =>
        indent +
        row
          .map((cell, column) => cell.padEnd(widths[column]))
          .join('  ')
          .trimEnd(),
    )
    .join('\n');
}

/** A file's text must not be able to drive the terminal. */
export const printable = (text: string): string => text.replace(/[^\P{Cc}\n]/gu, '?');
