import { execFile } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { devNull } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { packageRoot } from '../../native/package-root';
import { DAY_MS } from '../platform/clock';
import { CairnError, messageOf } from '../platform/errors';

export interface Edit {
  path: string;
  from: string;
  to: string;
}

export interface Shop {
  root: string;
  /** A second checkout, on a branch of its own. */
  worktree: string;
}

export const TOTAL_FILE = 'storefront/cart/total.ts';

const LISTING = join(packageRoot, 'assets', 'demo', 'shop.txt');
const DAYS_BETWEEN_COMMITS = 4;

/** Each commit adds the files whose paths begin so, or makes one edit. */
const COMMITS: { message: string; adds?: string[]; edit?: Edit }[] = [
  { message: 'Count money in cents', adds: ['README', 'storefront/package', 'storefront/pricing'] },
  { message: 'Add the cart and its total', adds: ['storefront/cart', 'docs'] },
  { message: 'Keep stock and reservations in a warehouse', adds: ['warehouse'] },
  {
    message: 'Take coupons off before tax',
    edit: {
      path: TOTAL_FILE,
      from: 'const net = cart.subtotal();',
      to: 'const subtotal = cart.subtotal();\n  const net = subtotal - discountOn(subtotal, cart.coupon);',
    },
  },
  {
    message: 'Check out through the warehouse',
    adds: ['storefront/checkout', 'storefront/server', 'storefront/views'],
  },
  {
    message: 'Charge for shipping small carts',
    edit: { path: TOTAL_FILE, from: 'net + tax', to: 'net + tax + shippingFor(subtotal)' },
  },
];

/** The repository's own, so that no commit in it needs the user's name, key or hooks. */
const GIT_CONFIG = `[user]
name = Cairn demo
email = demo@example.invalid
[commit]
gpgSign = false
[core]
autocrlf = false
hooksPath = .git/hooks
`;

/** Makes the demo's git repository in `folder`, with some weeks of commits that end before `now`. */
export async function createShop(folder: string, now: number): Promise<Shop> {
  const root = join(folder, 'shop');
  const worktree = join(folder, 'shop-regions');
  const files = shopFiles();
  mkdirSync(root, { recursive: true });
  await git(root, ['-c', 'init.defaultBranch=main', 'init', '--template=']);
  writeFileSync(join(root, '.git', 'config'), GIT_CONFIG, { flag: 'a' });

  for (const [index, { message, adds = [], edit }] of COMMITS.entries()) {
    for (const [path, text] of files) {
      if (!adds.some((start) => path.startsWith(start))) continue;
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), text);
    }
    if (edit) applyEdit(root, edit);
    const daysAgo = (COMMITS.length - index) * DAYS_BETWEEN_COMMITS;
    await git(root, ['add', '--all']);
    await git(root, ['commit', '--message', message], new Date(now - daysAgo * DAY_MS));
  }
  await git(root, ['worktree', 'add', '-b', 'regions', worktree]);
  return { root, worktree };
}

export function applyEdit(root: string, { path, from, to }: Edit): void {
  const text = readFileSync(join(root, path), 'utf8');
  if (!text.includes(from)) {
    throw new CairnError('conflict', `${path} has been changed.`, 'Start the demo again.');
  }
  writeFileSync(join(root, path), text.replaceAll(from, to));
}

function shopFiles(): [path: string, text: string][] {
  const listing = readFileSync(LISTING, 'utf8').replaceAll('\r\n', '\n');
  const [, ...sections] = listing.split(/^== /m);
  return sections.map((section) => {
    const [path = '', ...lines] = section.split('\n');
    return [path, lines.join('\n')];
  });
}

async function git(root: string, args: string[], date?: Date): Promise<void> {
  // An inherited GIT_DIR would send these commits to another repository.
  const inherited = Object.entries(process.env).filter(([name]) => !/^GIT_/i.test(name));
  const env = {
    ...Object.fromEntries(inherited),
    GIT_CONFIG_GLOBAL: devNull,
    GIT_AUTHOR_DATE: date?.toISOString(),
    GIT_COMMITTER_DATE: date?.toISOString(),
  };
  try {
    await promisify(execFile)('git', ['-C', root, ...args], { env, windowsHide: true });
  } catch (error) {
    const message = `The demo's repository could not be made: ${messageOf(error).trim()}`;
    throw new CairnError('git_failed', message, 'Check that git is installed, and try again.');
  }
}
