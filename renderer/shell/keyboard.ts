import { overlay } from './overlay.svelte';
import { shortcutOf, type Shortcut } from './shortcuts';

const TYPED_INTO = 'textarea, select, dialog, input:not([type=radio], [type=checkbox])';

/** Runs the action of the shortcut that was pressed, unless the key is being typed into something. */
export function keyHandler<Name extends string>(
  shortcuts: Record<Name, Shortcut>,
  actions: Record<NoInfer<Name>, (event: KeyboardEvent) => void>,
): (event: KeyboardEvent) => void {
  return (event) => {
    const name = plainKeyOf(event) && shortcutOf(shortcuts, event);
    if (!name) return;
    event.preventDefault();
    actions[name](event);
  };
}

/** The key, in lower case, when it is pressed alone and is not being typed into something. */
export function plainKeyOf(event: KeyboardEvent): string | undefined {
  if (event.ctrlKey || event.metaKey || event.altKey || overlay.open) return undefined;
  if (event.target instanceof Element && event.target.closest(TYPED_INTO)) return undefined;
  return event.key.toLowerCase();
}
