/** The call or an input is wrong. The message names the file and the cause; the command exits 2. */
export class InputError extends Error {}

/** One asset could not be baked. `code` is stable, so that scripts can match on it. */
export class BakeError extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

/** The code of a failure whose cause is the user's input. It has no dump. */
export const BAD_INPUT = 'bad-input';

/** The code of a bake that would have replaced someone's work. It has no dump, and has changed nothing. */
export const IN_THE_WAY = 'in-the-way';

/** Whether a failure is the user's to mend, so that the command exits 2. */
export const isUserFault = (code?: string): boolean => code === BAD_INPUT || code === IN_THE_WAY;

/** What is said of every file from a later release. */
export const newerFormat = (kind: string, found: number, known: number): string =>
  `the ${kind} has format ${found}, and this meshkiln reads up to ${known}; upgrade it`;

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export function need(holds: unknown, complaint: string): asserts holds {
  if (!holds) throw new InputError(complaint);
}
