import type { BakeResult } from '../batch/result.js';
import { isUserFault } from '../io/errors.js';

/** The environment variable that tells a bake that `--watch` started it. */
export const WATCHED = 'MESHKILN_WATCHED';

export function resultLine(result: BakeResult, json: boolean): string {
  if (json) return JSON.stringify(result);
  return result.status === 'baked'
    ? `baked ${result.id} in ${Math.round(result.ms)} ms${result.safer ? ', with safer settings' : ''}`
    : `${result.status} ${result.id}${result.changes?.length ? ', whose recipe has since changed' : ''}`;
}

export function failureText({ id, error, code, dump }: BakeResult): string {
  if (isUserFault(code)) return `error: ${id}: ${error}`;
  return `failed ${id}: ${error}${dump ? `\n  dump: ${dump}` : ''}`;
}

/** Aborted by the first Ctrl-C or SIGTERM, with the signal's name as its reason. A second one ends the process, as does any after `until`. */
export function stopSignal(until?: AbortSignal): AbortSignal {
  const stop = new AbortController();
  const names = ['SIGINT', 'SIGTERM'];
  const stopListening = (): void => {
    for (const name of names) process.off(name, onSignal);
  };
  const onSignal = (name: string): void => {
    stopListening();
    stop.abort(name);
  };
  for (const name of names) process.on(name, onSignal);
  until?.addEventListener('abort', stopListening);
  return stop.signal;
}
