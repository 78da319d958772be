import { overlay } from './overlay.svelte';
import { router } from './router.svelte';

const IS_MAC = navigator.userAgent.includes('Mac');

export const SHORTCUT_LABELS = {
  search: IS_MAC ? '⌘K' : 'Ctrl K',
  back: IS_MAC ? '⌘[' : 'Alt ←',
  forward: IS_MAC ? '⌘]' : 'Alt →',
};

/** The keys that work in every view. */
export function handleShortcut(event: KeyboardEvent): void {
  const action = actionFor(event);
  if (!action) return;
  event.preventDefault();
  action();
}

/** The key, in lower case, when it is pressed alone and is not being typed into something. */
export function plainKeyOf(event: KeyboardEvent): string | undefined {
  if (event.ctrlKey || event.metaKey || event.altKey || overlay.open) return undefined;
  const typedInto = 'textarea, select, dialog, input:not([type=radio], [type=checkbox])';
  if (event.target instanceof Element && event.target.closest(typedInto)) return undefined;
  return event.key.toLowerCase();
}

function actionFor({ key, ctrlKey, metaKey, altKey }: KeyboardEvent): (() => void) | undefined {
  if ((ctrlKey || metaKey) && key.toLowerCase() === 'k') return togglePalette;
  if (overlay.open) return undefined;
  const held = IS_MAC ? metaKey : altKey;
  if (held && key === (IS_MAC ? '[' : 'ArrowLeft')) return () => router.back();
  if (held && key === (IS_MAC ? ']' : 'ArrowRight')) return () => router.forward();
  return undefined;
}

function togglePalette(): void {
  overlay.open = overlay.open === 'palette' ? undefined : 'palette';
}

/** A browser follows a mouse's side buttons by itself; Electron does not. */
export function handleMouseButton(event: MouseEvent): void {
  if (event.button !== 3 && event.button !== 4) return;
  event.preventDefault();
  if (event.button === 3) router.back();
  else router.forward();
}
