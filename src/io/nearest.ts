/** Insertions, deletions, substitutions and swaps of neighbours that turn one word into the other. */
function editDistance(a: string, b: string): number {
  const rows = [Array.from({ length: b.length + 1 }, (_, column) => column)];
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const substituted = rows[i - 1][j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1);
      const swapped = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      row[j] = Math.min(row[j - 1] + 1, rows[i - 1][j] + 1, substituted, swapped ? rows[i - 2][j - 2] + 1 : Infinity);
    }
    rows.push(row);
  }
  return rows[a.length][b.length];
}

const LONGEST_NAME = 200;
const fold = (name: string): string => name.toLowerCase().replace(/[-_\s]/g, '');

/** The known name that was most likely meant: a near spelling, or else one that contains or is part of this one. */
export function nearestName(name: string, known: readonly string[]): string | undefined {
  const typed = fold(name);
  if (typed.length > LONGEST_NAME) return undefined;
  // Of two that are as near, the longer: a letter is more often dropped than changed or added.
  const ranked = known
    .map((candidate) => ({ candidate, folded: fold(candidate), distance: editDistance(typed, fold(candidate)) }))
    .sort((a, b) => a.distance - b.distance || b.folded.length - a.folded.length);
  const misspelt = ranked.find(({ distance }) => distance <= Math.max(1, Math.round(typed.length / 3)));
  const partial = ranked.find(
    ({ folded }) => Math.min(typed.length, folded.length) >= 3 && (folded.includes(typed) || typed.includes(folded)),
  );
  // "coral" is two letters from "crab", but all of it is in "branching-coral".
  return (misspelt && misspelt.distance <= 1 ? misspelt : (partial ?? misspelt))?.candidate;
}
