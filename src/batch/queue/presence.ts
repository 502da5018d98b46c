// Who is on a Redis now. Each submitter and worker keeps a lease there, which runs out soon after it has died.
import { randomUUID } from 'node:crypto';
import { hostname } from 'node:os';
import { setTimeout } from 'node:timers/promises';
import type { Redis } from 'ioredis';
import { engineName } from './job.js';

const LEASE_MS = 8000;
const RENEW_MS = 400;
/** A lease that was renewed longer ago than this may be a dead process's. */
const FRESH_MS = 3 * RENEW_MS;
const POLL_MS = 100;

export type Role = 'submitter' | 'worker';

const leaseKey = (id: string): string => `meshkiln:lease:${id}`;
const rollKey = (role: Role): string => `meshkiln:${role}s`;
const ignore = (): void => {};

export class Presence {
  readonly id = randomUUID().slice(0, 13);
  private readonly timer: NodeJS.Timeout;

  constructor(
    private readonly redis: Redis,
    private readonly role: Role,
  ) {
    this.timer = setInterval(() => redis.status === 'ready' && this.renew().catch(ignore), RENEW_MS);
  }

  async renew(): Promise<void> {
    const { redis, role, id } = this;
    const member = JSON.stringify({ id, engine: engineName(), host: hostname() });
    await redis.multi().set(leaseKey(id), '', 'PX', LEASE_MS).sadd(rollKey(role), member).exec();
  }

  async leave(): Promise<void> {
    clearInterval(this.timer);
    if (this.redis.status === 'ready') await this.redis.del(leaseKey(this.id));
  }
}

export interface Member {
  readonly id: string;
  readonly engine: string;
  readonly host: string;
}

/** Those in a role whose lease still runs. The others are struck off. */
export async function membersOf(redis: Redis, role: Role): Promise<Member[]> {
  const members: Member[] = [];
  for (const text of await redis.smembers(rollKey(role))) {
    const member: Member = JSON.parse(text);
    if (await redis.exists(leaseKey(member.id))) members.push(member);
    else await redis.srem(rollKey(role), text);
  }
  return members;
}

/** Where its lease is not fresh, this waits until it is renewed or runs out. */
export async function isAlive(redis: Redis, id: string): Promise<boolean> {
  for (;;) {
    const left = await redis.pttl(leaseKey(id));
    if (left < 0 || LEASE_MS - left < FRESH_MS) return left >= 0;
    await setTimeout(POLL_MS);
  }
}
