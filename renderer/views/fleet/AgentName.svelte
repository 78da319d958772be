<script lang="ts">
  import type { Board } from './board';

  let { agent, board }: { agent: string; board: Board } = $props();
</script>

<span class="agent small" title={agent}>
  <i style:background="var(--community-{board.hues.get(agent) ?? 0})"></i>
  <span class="truncate">{agent}</span>
</span>

<style>
  .agent {
    display: flex;
    align-items: center;
    gap: 6px;
    min-width: 20px;
    max-width: 140px;
  }

  i {
    flex: none;
    width: 8px;
    height: 8px;
    border-radius: 50%;
  }
</style>
