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

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
