export interface Shortcut {
  /** Values of `KeyboardEvent.key`, with letters in lower case. The first is the one on show. */
  keys: readonly string[];
  does: string;
  /** `command` is ⌘ on a Mac, and Ctrl elsewhere. */
  holding?: 'command' | 'alt';
}

export type Shortcuts = Record<string, Shortcut>;

const IS_MAC = globalThis.navigator?.userAgent.includes('Mac') ?? false;

const KEY_NAMES: Record<string, string> = {
  ArrowLeft: '←',
  ArrowRight: '→',
  ArrowUp: '↑',
  ArrowDown: '↓',
  PageUp: 'Page Up',
  PageDown: 'Page Down',
  Escape: 'Esc',
  ' ': 'Space',
};

const key = (does: string, ...keys: string[]): Shortcut => ({ keys, does });

/** Every key of the window, by where it works. The handlers and the sheet both read this. */
export const SHORTCUTS = {
  anywhere: {
    search: { ...key('Search', 'k'), holding: 'command' },
    back: { ...key('Back', IS_MAC ? '[' : 'ArrowLeft'), holding: IS_MAC ? 'command' : 'alt' },
    forward: {
      ...key('Forward', IS_MAC ? ']' : 'ArrowRight'),
      holding: IS_MAC ? 'command' : 'alt',
    },
    help: key('Show the shortcuts', '?'),
  },
  forms: { send: { ...key('Send a form', 'Enter'), holding: 'command' } },
  lists: {
    down: key('Next row', 'ArrowDown'),
    up: key('Previous row', 'ArrowUp'),
    pageDown: key('A page down', 'PageDown'),
    pageUp: key('A page up', 'PageUp'),
    first: key('First row', 'Home'),
    last: key('Last row', 'End'),
  },
  items: { next: key('Next item', 'j'), previous: key('Previous item', 'k') },
  inbox: { undo: key('Undo the last choice', 'u') },
  sessions: { undo: key('Undo the session', 'u') },
  team: { confirm: key('Still true, or take back', 'c'), remove: key('Delete', 'x') },
  lessons: { correct: key('Correct', 'e'), remove: key('Delete', 'x') },
  columns: {
    left: key('Column to the left', 'ArrowLeft'),
    right: key('Column to the right', 'ArrowRight'),
  },
  map: {
    left: key('Move left', 'ArrowLeft'),
    right: key('Move right', 'ArrowRight'),
    up: key('Move up', 'ArrowUp'),
    down: key('Move down', 'ArrowDown'),
    enter: key('Go in', 'Enter'),
    leave: key('Go out', 'Escape'),
    zoomIn: key('Zoom in', '+', '='),
    zoomOut: key('Zoom out', '-'),
    whole: key('Show the whole map', '0'),
  },
  replay: {
    play: key('Play or pause', ' '),
    earlier: key('Earlier', 'ArrowLeft'),
    later: key('Later', 'ArrowRight'),
    annotate: key('Annotate', 'a'),
    restore: key('Restore', 'r'),
  },
  brain: {
    tab: key('Change tab', '1', '2', '3', '4', '5'),
    search: key('Search', '/'),
    write: key('New memory', 'n'),
    close: key('Close the memory', 'Escape'),
  },
  memory: {
    confirm: key('Still true', 'c'),
    edit: key('Edit', 'e'),
    pin: key('Pin or unpin', 'p'),
    share: key('Share with the team', 's'),
    forget: key('Forget', 'f'),
    restore: key('Restore from the archive', 'r'),
    erase: key('Erase from the archive', 'x'),
  },
} satisfies Record<string, Shortcuts>;

/** Followed by a view's own letter, this goes to that view. */
export const GO_KEY = 'g';

type Press = Pick<KeyboardEvent, 'key'> &
  Partial<Pick<KeyboardEvent, 'ctrlKey' | 'metaKey' | 'altKey'>>;

/** Which of these shortcuts a key press is. */
export function shortcutOf<Name extends string>(
  shortcuts: Record<Name, Shortcut>,
  { key, ctrlKey, metaKey, altKey }: Press,
): Name | undefined {
  const held = ctrlKey || metaKey ? 'command' : altKey ? 'alt' : undefined;
  const pressed = key.length === 1 ? key.toLowerCase() : key;
  return (Object.keys(shortcuts) as Name[]).find((name) => {
    return shortcuts[name].holding === held && shortcuts[name].keys.includes(pressed);
  });
}

/** As a keyboard's caps have it: `Ctrl K`, `⌘K`, `Esc`. */
export function keyName({ keys: [first = ''], holding }: Omit<Shortcut, 'does'>): string {
  const held = { command: IS_MAC ? '⌘' : 'Ctrl ', alt: IS_MAC ? '⌥' : 'Alt ' };
  const name = KEY_NAMES[first] ?? (first.length === 1 ? first.toUpperCase() : first);
  return (holding ? held[holding] : '') + name;
}
