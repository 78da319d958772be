<!-- @component The keys and mouse buttons that work in every view. -->
<script lang="ts">
  import { plainKeyOf } from './keyboard';
  import { overlay } from './overlay.svelte';
  import { hrefOf } from './route';
  import { router } from './router.svelte';
  import { SHORTCUTS, GO_KEY, shortcutOf } from './shortcuts';
  import { VIEWS } from './views';

  /** The last key was the one that begins "go to". */
  let isGoing = false;

  function press(event: KeyboardEvent) {
    if (event.key === 'Shift') return;
    const action = goingBy(plainKeyOf(event)) ?? actionFor(event);
    if (!action) return;
    event.preventDefault();
    // The letter after G must not also settle an Inbox item.
    event.stopImmediatePropagation();
    action();
  }

  function goingBy(key: string | undefined): (() => void) | undefined {
    const wasGoing = isGoing;
    isGoing = key === GO_KEY;
    if (!wasGoing || key?.length !== 1) return undefined;
    const view = VIEWS.find((each) => each.key === key);
    return () => view && router.go(hrefOf(view.id));
  }

  function actionFor(event: KeyboardEvent): (() => void) | undefined {
    const name = shortcutOf(SHORTCUTS.anywhere, event);
    if (name === 'search')
      return () => (overlay.open = overlay.open === 'palette' ? undefined : 'palette');
    if (name === 'help') return plainKeyOf(event) ? () => (overlay.open = 'shortcuts') : undefined;
    return name && !overlay.open ? () => router[name]() : undefined;
  }

  /** A browser follows a mouse's side buttons by itself; Electron does not. */
  function release(event: MouseEvent) {
    isGoing = false;
    if (event.button !== 3 && event.button !== 4) return;
    event.preventDefault();
    if (event.button === 3) router.back();
    else router.forward();
  }
</script>

<svelte:window onkeydowncapture={press} onmouseup={release} />
