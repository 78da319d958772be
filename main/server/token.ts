import { createHmac, randomBytes, timingSafeEqual } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { writeAtomically } from '../platform/atomic-write';
import { systemCodeOf } from '../platform/errors';
import type { Home } from '../platform/home';

/** Long enough not to be guessed, and safe in a header and a URL. */
const USABLE_TOKEN = /^[\w-]{32,256}$/;

/** The home's token, made on first use and kept, so that clients' settings outlive a restart. */
export function loadToken(home: Home): string {
  const kept = readToken(home);
  if (USABLE_TOKEN.test(kept)) return kept;
  const token = randomBytes(32).toString('hex');
  writeAtomically(home.token, `${token}\n`);
  return token;
}

/** Compares in a time that does not depend on where the two differ. */
export function sameSecret(given: string, expected: string): boolean {
  const [left, right] = [Buffer.from(given), Buffer.from(expected)];
  return left.length === right.length && timingSafeEqual(left, right);
}

/**
 * Shows that a listener has the token, without revealing it. The port is part of the proof, so
 * that a program on another port cannot pass the engine's answer off as its own.
 */
export function proofOf(token: string, port: number, challenge: string): string {
  return createHmac('sha256', token).update(`${port} ${challenge}`).digest('hex');
}

function readToken(home: Home): string {
  try {
    return readFileSync(home.token, 'utf8').trim();
  } catch (error) {
    if (systemCodeOf(error) === 'ENOENT') return '';
    throw error;
  }
}
