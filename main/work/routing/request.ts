/** A task as cues read it. */
export interface Request {
  /** Lower case, with contractions spelt out, typos corrected and names replaced by `_symbol` and such. */
  text: string;
  /** The files that it names. */
  files: string[];
  /** The words that are spelt like names in code. */
  names: string[];
}

/** What a task asks for is said early. The rest is a log or a listing. */
const MAX_LENGTH = 1500;

const URL = /<?\b(?:https?:\/\/|www\.|localhost:\d|127\.0\.0\.1)[^\s>]*>?/gi;
const LOCAL_URL = /localhost|127\.0\.0\.1/i;
const TICKET_URL = /atlassian\.net\/browse|jira|linear\.app|\/(?:issues|pull|merge_requests)\/\d/i;
const TICKET = /\b(?!(?:UTF|SHA|ISO|RFC|GPT|AES|CVE|PEP|ES|HTTP|TLS|MD)-)[A-Z][A-Z\d]{1,9}-\d+\b/g;
const EXTENSIONS =
  'md|markdown|txt|json|ya?ml|toml|ini|cfg|env|lock|xml|html|s?css|sql|sh|[cm]?[jt]sx?|py|rb|go|rs|' +
  'java|kt|swift|php|cs|c|h|cc|cpp|hpp|vue|svelte|tf|proto';
const FILE = new RegExp(`(?<![^\\s"'\`(])[\\w~:./\\\\-]*\\.(?:${EXTENSIONS})\\b(?![.(]\\w)`, 'g');
const LIBRARY_LIKE_A_FILE = /^(?:node|next|nuxt|vue|react|three|d3|chart|express|nest)\.js$/i;
const DOCUMENT = /\.(?:md|markdown|txt|ya?ml)$/;
const PLAN_NAME = /plan|roadmap|spec|todo|tasks/i;
const EXCEPTION =
  /\b[A-Z]\w+(?:Error|Exception)\b|\bE(?:CONN|NO|ACCES|ADDR|PERM|PIPE|TIME)[A-Z]*\b/g;
const IDENTIFIER =
  /`[^`\s]+`|\b[A-Za-z]\w+(?:(?:\.|::)[A-Za-z_]\w+)*\(\)|\b[A-Z]\w+(?:(?:\.|::|#)[a-z_]\w+)+|\b[A-Za-z][A-Za-z\d]*(?:_[A-Za-z\d]+)+|\b[A-Za-z][a-z\d]+[A-Z][a-z]\w*/g;
const PRODUCT =
  /^(?:git(?:hub|lab)|(?:type|java)script|websockets?|webassembly|postgresql|swift(?:ui|data)|servicenow|hubspot|linkedin|youtube|paypal|wordpress|devtools|powershell|pytorch|tensorflow|sveltekit|\w+kit|coredata|clickhouse|deepseek|chatgpt|iphone|ipad|numpy|fastapi|(?:node|next|nuxt|vue|react|three|chart)\.js)$/i;

const OTHER_SCRIPT = /(?!\p{sc=Latin})\p{L}/u;

const SPELT_OUT: [RegExp, string][] = [
  [/\b(what|where|who|how|that|there|here|something|nothing|everything)'?s\b/g, '$1 is'],
  [/\bit's\b/g, 'it is'],
  [/\b(?:can'?t|cannot)\b/g, 'can not'],
  [/\bwon'?t\b/g, 'will not'],
  [/\b(do|does|did|is|are|was|were|has|have|would|should|could)n'?t\b/g, '$1 not'],
  [/\bi'?m\b/g, 'i am'],
  [/'re\b/g, ' are'],
  [/'ve\b/g, ' have'],
  [/'d\b/g, ' would'],
  [/'ll\b/g, ' will'],
  [/\blet's\b/g, 'lets'],
  [/\bwanna\b/g, 'want to'],
  [/\bu\b/g, 'you'],
  [/\bcode base\b/g, 'codebase'],
  [/\b(?:please|pls|plz|kindly|thanks|thank you)\b,?/g, ''],
  [/(?<=[a-z])-(?=[a-z])/g, ' '],
];
const OPENING =
  /^(?:(?:hey|hi|ok|okay|so|oh|um|well|now|and|also|just|right|alright|go ahead and|(?:can|could|would|will) you(?! do\W*$)|i (?:need|want|would like) you to|do you know|any idea)\b[\s,]*)+(?=\w)/;

export function readRequest(task: string, correct: (word: string) => string): Request {
  const files: string[] = [];
  const names: string[] = [];
  const marked = task
    .slice(0, MAX_LENGTH)
    .replace(/[‘’]/g, "'")
    .replace(URL, (url) => ` ${markOfUrl(url)} `)
    .replace(TICKET, '_ticket')
    .replace(FILE, (path) => {
      if (LIBRARY_LIKE_A_FILE.test(path)) return path;
      files.push(path);
      if (!DOCUMENT.test(path)) return '_file';
      return PLAN_NAME.test(path) ? '_plan' : '_document';
    })
    .replace(EXCEPTION, '_exception')
    .replace(IDENTIFIER, (name) => {
      if (PRODUCT.test(name) || name.startsWith('`_')) return name;
      names.push(name.replace(/[`()]/g, ''));
      return '_symbol';
    });

  const text = SPELT_OUT.reduce(
    (all, [short, long]) => all.replace(short, long),
    marked.toLowerCase(),
  )
    .replace(/\b[a-z]{4,}\b/g, correct)
    .replace(/`/g, '')
    .replace(/\s+/g, ' ')
    .trim();
  // To a phrase, another script looks like punctuation, and the request like an empty one.
  const mark = OTHER_SCRIPT.test(text) ? ' _foreign' : '';
  return { text: text.replace(OPENING, '') + mark, files: [...new Set(files)], names };
}

function markOfUrl(url: string): string {
  if (TICKET_URL.test(url)) return '_ticket';
  return LOCAL_URL.test(url) ? '_localhost' : '_url';
}
