/** What briefings and contexts say of earlier sessions. */
import { learnedIn, type LearningServices } from '../../notes';
import { DAY_MS } from '../../platform/clock';
import { gitLocationAt } from '../../platform/git/location';
import { readHead } from '../../platform/git/refs';
import { parseTime } from '../../platform/times';
import { clipped, counted, oneLine, series } from '../../platform/wording';
import { isEnglish, termsOf, tokensOf } from '../../search';
import type { SessionRecord, TurnRecord } from '../../sessions';
import type { CheckoutRef } from '../../code';
import type { ContextRequest, ContextSection } from './sections';

export interface PastSession extends SessionRecord {
  /** What it was asked, where it stopped, and what the user corrected. */
  lines: string[];
}

/** For each quotation, in characters. */
const ROOM = { briefing: 100, listed: 110, hook: 180, asked: 400 };
const MOST_SESSIONS = 5;
const LONGEST_REQUEST_WORDS = 25;

const WHERE_WE_STOPPED = new RegExp(
  [
    String.raw`\bwhere\b.{1,20}\b(?:left|leave) (?:it )?off\b|\bwhere (?:were|was|did|had) (?:we|i|you)(?: (?:at|up to|stop\w*|get to|got to|end\w*|leave\b.*))?\s*(?:[?.!,]|$|yesterday|last)`,
    String.raw`\bwhere (?:we|i|you) (?:were|stopped|got to|ended)|\b(?:what|continue|resume|finish|recap|summari[sz]e|remind|we)\b.{0,50}\b(?:last|previous|earlier|prior) (?:session|conversation|chat)\b(?! (?:id|token|cookie|key))`,
    String.raw`\bwhat (?:were|was) (?:we|i|you) (?:doing|working on)|\bcatch me up\b|\bwhat(?:'s| is| was) (?:left|unfinished|remaining)(?: to do)?\W*$`,
    String.raw`\b(?:continue|resume|finish|pick up)\b.{0,30}\b(?:yesterday|last time|(?:we|you|i) (?:started|were)|unfinished)`,
    String.raw`wo (?:waren wir|wir (?:aufgehört|stehen))|letzte[nr]? sitzung|où (?:on |nous )?en (?:étions|était|étais|sommes)|là où|dernière session`,
    String.raw`d[oó]nde (?:lo |nos )?(?:dejamos|quedamos)|onde paramos|dove (?:eravamo|avevamo)|waar we gebleven|waar waren we|остановились`,
    '上次.{0,6}(?:做到|停|继续|进度)|(?:继续|接着).{0,4}(?:上次|之前|昨天)|前回の続き|どこまで|지난번.{0,8}(?:이어|계속)',
  ].join('|'),
  'iu',
);
const GO_ON =
  /^\W*(?:(?:ok(?:ay)?|so|please|let'?s|now|bitte|hi|hey)\W+)*(?:continue[rsz]?|carry on|go on|keep going|resume|pick (?:it |this )?(?:back )?up|(?:mach )?weiter(?:machen)?|fortfahren|reprend?s|reprenons|continuons|contin[uú]a|continuemos|sigue|sigamos|ga (?:verder|door)|kontynuuj|devam|продолж\p{L}+)(?!\p{L})|^(?:请)?(?:继续|繼續|続けて|続き|계속)/iu;
const WHAT_WAS_DONE =
  /\bwhat(?:'s| (?:did|have|had|has|was|were))? (?:(?:we|i|you|\w+ agents?|claude|codex)(?: \w+)? (?:do|did|done|doing|work\w*|get|got|change\w*|finish\w*|accomplish\w*|up to)|happened|(?:been |got )?done)\b|\b(?:recap|summar\w+|remind me)\b.*\b(?:work|we|sessions?)\b|\b(?:recap|summari[sz]e) (?:of )?(?:yesterday|today|last week)\W*$|was (?:haben wir|habe ich|hast du)|woran haben wir|qu'(?:avons-nous|a-t-on|est-ce qu'on a)|qu[eé] (?:hicimos|hemos hecho|hice)|que fizemos|cosa abbiamo|wat hebben we|что мы|做了(?:什么|些什么|啥)|何を(?:し|やっ)|뭐 ?했|뭘 ?했/iu;
const SPANS: [RegExp, since: string, until?: string][] = [
  [
    /yesterday|last night|gestern|\bhier\b(?! gemacht)|ayer|ontem|\bieri|gisteren|вчера|昨天|昨日|어제/i,
    'yesterday',
    'yesterday',
  ],
  [/today|this morning|heute|aujourd|\bhoy\b|hoje|oggi|vandaag|сегодня|今天|今日|오늘/i, 'today'],
  [/(?:this|past) week|diese woche|cette semaine|esta semana|这周|本周|今週/i, '7d ago'],
  [/last week|letzte woche|semaine dernière|semana pas+ada|上周|先週/i, '14d ago'],
];
const WEEKDAYS = 'sunday monday tuesday wednesday thursday friday saturday'.split(' ');

/** Empty unless the prompt asks where work stopped, or what was done. */
export async function pastSessionSection(
  services: LearningServices,
  request: ContextRequest,
): Promise<ContextSection<PastSession>> {
  const found = request.checkout ? await sessionsMeantBy(services, request, request.checkout) : [];
  const room = found.length > 1 ? ROOM.listed : request.shown ? ROOM.hook : ROOM.asked;
  return {
    heading: 'Earlier sessions (get_session opens one)',
    entries: await Promise.all(
      found.map(async (each) => ({ ...each, lines: await linesOn(services, each, room) })),
    ),
    line: ({ lines }) => `- ${lines.join('\n  ')}`,
    key: ({ session_id, last_active_at }) => `${session_id} ${last_active_at}`,
  };
}

/** Three lines on the last session on this branch, whichever agent ran it. */
export async function lastSessionLines(
  services: LearningServices,
  checkout: CheckoutRef,
  ownId: string | undefined,
): Promise<string[]> {
  const [last] = await sessionsOnBranch(services, checkout, ownId);
  if (!last) return [];
  const [asked, stopped, ...corrections] = await linesOn(services, last, ROOM.briefing);
  return [`Last session on this branch: ${asked}`, stopped!, ...corrections];
}

/** For a session whose context has been compacted: its task, and what the user corrected. */
export async function ownSessionLines(
  services: LearningServices,
  sessionId: string | undefined,
): Promise<string[]> {
  const session = sessionId === undefined ? undefined : services.sessionLog.get(sessionId);
  if (!session?.title) return [];
  const requests = requestsOf(services, session);
  const [first, latest] = [requests[0]!, requests.at(-1)!];
  const corrections = await correctionsIn(services, session);
  const isRepeated = first === latest || corrections.some(({ turn }) => turn === latest.turn);
  return [
    `This session began with the request ${quoted(first.prompt, 500)}`,
    ...(isRepeated ? [] : [`Its latest request is ${quoted(latest.prompt, 400)}`]),
    ...corrections.slice(-6).map(({ quote }) => `The user said in it: ${quote}`),
  ];
}

async function sessionsMeantBy(
  services: LearningServices,
  { prompt: given, sessionId }: ContextRequest,
  checkout: CheckoutRef,
): Promise<SessionRecord[]> {
  const { sessionLog, clock } = services;
  const prompt = given.slice(0, 300).replaceAll('’', "'");
  const isShort = tokensOf(given).length <= LONGEST_REQUEST_WORDS;
  const others = (span = {}) =>
    withTurns(sessionLog.list({ repoId: checkout.repoId, ...span, limit: 20 }), sessionId);
  const span = spanIn(prompt, clock.now());
  const asksWhat = isShort && WHAT_WAS_DONE.test(prompt);
  // Later in a session, "continue" and "what did you do" are about that session itself.
  const isNew = (sessionId === undefined ? 0 : (sessionLog.currentTurn(sessionId) ?? 0)) <= 1;
  const subjects = termsOf(prompt).filter(({ isCommon }) => !isCommon).length;
  if (asksWhat && span) {
    const inSpan = others(span).slice(0, MOST_SESSIONS);
    // Each line has its date, so the latest session cannot pass for yesterday's.
    return inSpan.length > 0 ? inSpan : others().slice(0, 1);
  }
  const goesOn =
    isNew &&
    (asksWhat ? subjects <= (isEnglish(prompt) ? 1 : 3) : subjects <= 3 && GO_ON.test(prompt));
  if (!goesOn && !WHERE_WE_STOPPED.test(prompt)) return [];
  const onBranch = await sessionsOnBranch(services, checkout, sessionId);
  return (onBranch.length > 0 ? onBranch : others()).slice(0, 1);
}

function spanIn(prompt: string, now: number): { since?: number; until?: number } | undefined {
  const [, since, until] = SPANS.find(([words]) => words.test(prompt)) ?? [];
  if (since)
    return { since: parseTime(since, now), until: until ? parseTime(until, now, 'end') : now };
  const weekday = WEEKDAYS.findIndex((name) => prompt.toLowerCase().includes(name));
  if (weekday < 0) return undefined;
  const day = now - (((new Date(now).getDay() - weekday + 6) % 7) + 1) * DAY_MS;
  return { since: parseTime('today', day), until: parseTime('today', day, 'end') };
}

async function sessionsOnBranch(
  { sessionLog, history }: LearningServices,
  { repoId, root }: CheckoutRef,
  ownId: string | undefined,
): Promise<SessionRecord[]> {
  const { branch } = await readHead(gitLocationAt(root));
  const sessions = withTurns(sessionLog.list({ repoId, branch, limit: 20 }), ownId);
  // One that only asked where things stood is not where they stopped.
  const isOnlyAsking = ({ turn_count, title, session_id }: SessionRecord) =>
    turn_count === 1 &&
    [WHAT_WAS_DONE, WHERE_WE_STOPPED, GO_ON].some((asking) => asking.test(title)) &&
    history.savesOfSession(session_id).length === 0 &&
    !sessionLog.lastTurn(session_id)?.commands.length;
  return sessions.filter((session) => !isOnlyAsking(session));
}

function withTurns(sessions: SessionRecord[], ownId: string | undefined): SessionRecord[] {
  return sessions.filter(({ session_id, title }) => title !== '' && session_id !== ownId);
}

async function linesOn(services: LearningServices, session: SessionRecord, room: number) {
  const { session_id, agent, branch, last_active_at, ended_at, turn_count } = session;
  const turns = services.sessionLog.storedTurns(session_id, turn_count - 5);
  const last = turns.at(-1)!;
  const first = services.sessionLog.turns(session_id, 1, 3).find(({ prompt }) => prompt);
  const isWhole = room > ROOM.briefing;
  const facts = [
    isWhole && branch ? `${agent} on ${branch}` : agent,
    `${last_active_at.slice(0, 16)}Z`,
    counted(turn_count, 'turn'),
    ...(ended_at ? [] : ['not ended']),
  ];
  const files = [...new Set(services.history.savesOfSession(session_id).map(({ path }) => path))];
  const test = turns.flatMap(({ commands }) => commands).findLast(({ is_test }) => is_test);
  const failure = isWhole && test?.failure ? `: ${clipped(oneLine(test.failure), room / 2)}` : '';
  const attempt = turns
    .flatMap(({ reasons }) => reasons ?? [])
    .findLast((it) => it.startsWith('A test'));
  const stopped = [
    turn_count > 1 &&
      last.prompt &&
      `Last request: ${quoted(last.prompt, isWhole ? room / 2 : 80)}.`,
    last.answer
      ? `Last answer: ${endsOf(last.answer, room + 40)}.`
      : 'No answer to it is recorded.',
    test?.outcome === 'failed' &&
      `Its last test run failed (${clipped(oneLine(test.command), 50)}${failure}).`,
    room > ROOM.listed && attempt && `It backed an attempt out. ${clipped(attempt, room)}.`,
    isWhole && files.length > 0 && `It saved ${series(files.reverse(), 4)}.`,
  ];
  const quotes = (await correctionsIn(services, session)).map(({ quote }) =>
    clipped(quote, 2 * room),
  );
  const said = quotes.filter((_, from) => quotes.slice(from).join(' ').length <= 2.5 * room);
  return [
    `${session_id} (${facts.join(', ')}) began with ${quoted(first?.prompt ?? session.title, isWhole ? room * 0.75 : room)}.`,
    stopped.filter(Boolean).join(' '),
    ...(said.length > 0 ? [`The user said in it: ${said.join(' ')}`] : []),
  ];
}

/** Its first prompt and its latest ones, without a bare "yes" or "go on". */
function requestsOf({ sessionLog }: LearningServices, session: SessionRecord): TurnRecord[] {
  const { session_id, turn_count } = session;
  const turns = [
    ...sessionLog.turns(session_id, 1, 5),
    ...sessionLog.turns(session_id, Math.max(6, turn_count - 10)),
  ];
  const telling = turns.filter(({ prompt }) => termsOf(prompt).length > 1);
  return telling.length > 0 ? telling : turns;
}

/** From the notes, so that one which the person has dropped is not told again. */
async function correctionsIn({ brains }: LearningServices, session: SessionRecord) {
  const view = await brains.viewOf(session.repo_id, session.root);
  return learnedIn(view, session.session_id)
    .filter((note) => note.fields.learned_from === 'user' && !view.successorOf(note))
    .map(({ summary, fields }) => ({
      quote: summary.replace(/(?<=") \(on: .*$/, ''),
      turn: fields.turn,
    }));
}

function quoted(text: string, length: number): string {
  return `"${clipped(oneLine(text), length)}"`;
}

/** What is left to do is mostly at the end of an answer. */
function endsOf(text: string, length: number): string {
  const line = oneLine(text);
  if (line.length <= length) return `"${line}"`;
  const end = line.slice(-Math.floor(length * 0.65)).replace(/^\S{0,20} |^[\uDC00-\uDFFF]/, '');
  return `"${clipped(line, Math.floor(length * 0.35))} ${end}"`;
}
