import { nameOf } from '../../platform/paths';
import { languageOf } from '../languages';
import { words } from '../languages/language';
import { looksMinified } from './content-checks';
import type { Skip } from './source-file';

/** The kinds of file that hold nothing to search, or must not be read. Code is never one of them. */

const MEDIA = words(`
  png jpg jpeg gif webp avif bmp ico icns tif tiff psd svg svgz heic ttf otf woff woff2 eot mp3 mp4 m4a
  wav ogg flac webm mov avi pdf doc docx xls xlsx ppt pptx odt zip gz tgz bz2 xz zst 7z rar tar jar war
  whl egg gem class pyc pyo mo o a so dylib dll exe lib pdb wasm node db sqlite sqlite3 parquet npy npz
  pkl onnx safetensors pt dmg iso ds_store swp swo
`);

const CREDENTIALS = [
  /^\.env(rc)?([._-].*)?$|\.env$|^\.(flaskenv|dev\.vars)$/,
  /\.(pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|gpg|ovpn|keytab|tfvars(\.json)?|tfstate(\.backup)?)$/,
  /^id_(rsa|dsa|ecdsa|ed25519)|_(rsa|ed25519)$|(^|\.)kubeconfig$/,
  /^[._](netrc|npmrc|pypirc|pgpass|my\.cnf|htpasswd|git-credentials|dockercfg|s3cfg|boto|vault-token)$/,
  /(^|[._-])(credentials?|secrets?)(\.\w+)?\.(json|ya?ml|toml|ini|properties|xml|csv|txt|enc)$/,
  /^\.?(credentials|secrets?)$|^(service[_-]?account|client_secret).*\.json$/,
];
const SAMPLE = /[._-](example|sample|template|tmpl|dist)(\.|$)/;

const LOCK_FILE =
  /[.-]lock(\.(json|ya?ml|hcl))?$|\.lockfile$|^(go(\.work)?\.sum|npm-shrinkwrap\.json|package\.resolved)$/;

/** A small file of these kinds is an example or a setting. Past its length it is a dump. */
const DUMPS: [name: RegExp, length: number][] = [
  [/\.(csv|tsv|jsonl|ndjson|geojson|har|dat|dump|snap)$/, 64 * 1024],
  [/\.(json|xml)$/, 1024 * 1024],
];
const MAX_SEEDED_LENGTH = 256 * 1024;

/** Pictures, archives and the like, which the index does not even list. */
export function isMedia(path: string): boolean {
  return MEDIA.has(/\.(\w+)$/.exec(path)?.[1]?.toLowerCase() ?? '');
}

export function holdsCredentials(path: string): boolean {
  const name = nameOf(path).toLowerCase();
  return CREDENTIALS.some((kind) => kind.test(name)) && !SAMPLE.test(name) && !languageOf(path);
}

export function isLog(path: string): boolean {
  return /\.log(\.\d+)?$/i.test(path);
}

/** Why a text is not worth indexing. Without the text, it goes by the name alone. */
export function generatedSkip(path: string, text = ''): Skip | undefined {
  if (languageOf(path)) return undefined;
  const name = nameOf(path).toLowerCase();
  if (LOCK_FILE.test(name)) return { reason: 'lock_file', message: 'It is a lock file.' };
  const isDump =
    /\.(js|css|ts)\.map$/.test(name) ||
    DUMPS.some(([kind, length]) => text.length > length && kind.test(name)) ||
    (name.endsWith('.sql') && text.length > MAX_SEEDED_LENGTH && isMostlyRows(text));
  return isDump ? { reason: 'data', message: 'It is a dump of data.' } : undefined;
}

function isMostlyRows(sql: string): boolean {
  const rows = sql.match(/^(?:INSERT\b|\(['\d]|[\w-]+\t).*/gim) ?? [];
  return rows.reduce((sum, row) => sum + row.length, 0) > sql.length / 2;
}

/** For a file that is not on the disk, such as one in a commit. Ignore rules apply as well. */
export function mayBeIndexed(path: string, text?: string): boolean {
  if (isMedia(path) || holdsCredentials(path) || isLog(path)) return false;
  return !generatedSkip(path, text) && !looksMinified(path, text ?? '');
}
