<!-- @component The drawing, with its pointer, keys and buttons. -->
<script lang="ts">
  import ImageDown from '@lucide/svelte/icons/image-down';
  import Minus from '@lucide/svelte/icons/minus';
  import Plus from '@lucide/svelte/icons/plus';
  import Scan from '@lucide/svelte/icons/scan';
  import { untrack } from 'svelte';
  import { MediaQuery } from 'svelte/reactivity';
  import Button from '../../components/Button.svelte';
  import { engine } from '../../engine/engine.svelte';
  import { keyHandler } from '../../shell/keyboard';
  import { SHORTCUTS } from '../../shell/shortcuts';
  import { attempt } from '../../shell/toasts.svelte';
  import type { Colouring } from './drawing/colouring';
  import { nextToward } from './drawing/viewport';
  import { sizeText } from './entries';
  import type { Exploration } from './exploration.svelte';
  import Floating from './Floating.svelte';
  import { isLeaf } from './scene';
  import { Stage } from './stage';
  import Tooltip from './Tooltip.svelte';

  interface Props {
    exploration: Exploration;
    colouring: Colouring;
    commits?: ReadonlyMap<string, number>;
  }

  let { exploration, colouring, commits }: Props = $props();

  const ZOOM_STEP = 1.7;
  const ACTIONS = {
    left: () => step([-1, 0]),
    right: () => step([1, 0]),
    up: () => step([0, -1]),
    down: () => step([0, 1]),
    enter: enterByKey,
    leave: () => exploration.leave(),
    zoomIn: () => stage?.zoomBy(ZOOM_STEP),
    zoomOut: () => stage?.zoomBy(1 / ZOOM_STEP),
    whole: () => exploration.select(),
  };

  const dark = new MediaQuery('prefers-color-scheme: dark');
  const { atlas, scene, selected, pointed, spotlight, address } = $derived(exploration);
  /** Differs once a selected symbol has loaded, but not after a save. */
  const destination = $derived(JSON.stringify(selected?.address));

  let stage = $state.raw<Stage>();
  let width = $state(0);
  let height = $state(0);
  let pointer = $state.raw<{ x: number; y: number }>();
  let hasFlown = false;

  function mount(canvas: HTMLCanvasElement) {
    const made = new Stage(canvas, (files) => atlas.open(files.map((file) => file.address.file!)));
    stage = made;
    return () => made.close();
  }

  $effect(() => {
    const size = { width, height };
    const current = stage;
    untrack(() => current?.resize(size));
  });
  $effect(() => {
    void atlas.detail;
    stage?.show({ scene, colouring, spotlight, selected, pointed });
  });
  $effect(() => {
    void [address, destination];
    stage?.flyTo(
      untrack(() => selected),
      !hasFlown,
    );
    hasFlown = stage !== undefined;
  });
  $effect(() => {
    void dark.current;
    stage?.changeTheme();
  });
  $effect(() =>
    engine.on((event) => {
      if (event.event === 'labels_updated' && event.repo_id === atlas.repo)
        stage?.pulse(event.files);
    }),
  );

  function point({ offsetX: x, offsetY: y, buttons }: PointerEvent) {
    const shown = buttons === 0 ? stage?.at(x, y) : undefined;
    // The gaps inside an open place are its floor, and crossing them should light nothing.
    exploration.pointedAt = shown && shown.openness < 0.5 ? shown.place.address : undefined;
    pointer = { x, y };
  }

  function unpoint() {
    exploration.pointedAt = pointer = undefined;
  }

  function click({ offsetX, offsetY }: MouseEvent) {
    const place = stage?.at(offsetX, offsetY)?.place;
    if (place) exploration.enter(place);
    else exploration.select();
  }

  function step(direction: [number, number]) {
    const from = pointed ?? (selected && isLeaf(selected) ? selected : undefined);
    const next = from
      ? nextToward(from, direction, from.parent?.children ?? scene.places)
      : exploration.contents[0];
    if (!next) return;
    pointer = undefined;
    exploration.pointedAt = next.address;
    stage?.reveal(next);
  }

  function enterByKey() {
    const place = pointed ?? selected;
    if (place) exploration.enter(place);
  }

  async function exportImage() {
    if (!stage) return;
    const href = URL.createObjectURL(await stage.image());
    Object.assign(document.createElement('a'), { href, download: `${atlas.repo}-map.png` }).click();
    URL.revokeObjectURL(href);
  }
</script>

<!-- svelte-ignore a11y_no_interactive_element_to_noninteractive_role -->
<canvas
  role="application"
  aria-label="Map of {atlas.repo}. Arrow keys move, Enter goes in, Escape goes out."
  tabindex="0"
  class={{ pointing: pointed }}
  bind:clientWidth={width}
  bind:clientHeight={height}
  onpointermove={point}
  onpointerleave={unpoint}
  onwheelcapture={unpoint}
  onblur={unpoint}
  onclick={click}
  onkeydown={keyHandler(SHORTCUTS.map, ACTIONS)}
  {@attach mount}
></canvas>
<p class="visually-hidden" aria-live="polite">
  {pointed && `${pointed.name}, ${sizeText(pointed)}`}
</p>
{#if pointed && pointer}
  <Tooltip
    place={pointed}
    {...pointer}
    {width}
    {height}
    commits={commits?.get(pointed.address.file ?? '')}
  />
{/if}
<Floating corner="bottom right">
  <Button
    variant="quiet"
    icon={Plus}
    label="Zoom in"
    shortcut={SHORTCUTS.map.zoomIn}
    onclick={ACTIONS.zoomIn}
  />
  <Button
    variant="quiet"
    icon={Minus}
    label="Zoom out"
    shortcut={SHORTCUTS.map.zoomOut}
    onclick={ACTIONS.zoomOut}
  />
  <Button
    variant="quiet"
    icon={Scan}
    label="Show the whole map"
    shortcut={SHORTCUTS.map.whole}
    onclick={ACTIONS.whole}
  />
  <Button
    variant="quiet"
    icon={ImageDown}
    label="Export an image"
    onclick={() => attempt(exportImage)}
  />
</Floating>

<style>
  canvas {
    position: absolute;
    width: 100%;
    height: 100%;
    outline-offset: -2px;
    cursor: grab;
  }

  .pointing {
    cursor: pointer;
  }
</style>
