import { Redis } from 'ioredis';
import { InputError, messageOf } from '../../io/errors.js';

const PATIENCE_SECONDS = 6;

/** The host and port alone: no message holds the rest of a URL, where the password is. */
export function addressOf(text: string): string {
  const url = URL.parse(text);
  if (!url?.host || !/^rediss?:$/.test(url.protocol) || !/^(\/\d*)?$/.test(url.pathname) || url.hash || url.search)
    throw new InputError('queue: expected redis://[user:password@]host[:port][/db], with a password percent-encoded');
  return url.host;
}

/** Waits for Redis, but not for ever. */
export async function answerOf<T>(request: Promise<T>, complaint: string): Promise<T> {
  let timer: NodeJS.Timeout | undefined;
  const silence = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new Error(`no answer in ${PATIENCE_SECONDS} s`)), PATIENCE_SECONDS * 1000);
  });
  try {
    return await Promise.race([request, silence]);
  } catch (error) {
    throw new InputError(`${complaint}: ${messageOf(error) || (error as NodeJS.ErrnoException).code}`);
  } finally {
    clearTimeout(timer);
  }
}

/** Fails on the first attempt, but once connected it reconnects by itself. */
export async function connect(url: string): Promise<Redis> {
  const complaint = `Redis at ${addressOf(url)} cannot be reached`;
  let redis: Redis | undefined;
  const open = async (): Promise<Redis> => {
    const client = new Redis(url, { maxRetriesPerRequest: null, disconnectTimeout: 100, retryStrategy: () => 500 });
    redis = client;
    await new Promise((resolve, reject) => client.on('error', reject).once('ready', resolve));
    return client;
  };
  return answerOf(open(), complaint).catch((error: unknown) => {
    redis?.disconnect();
    throw error;
  });
}
