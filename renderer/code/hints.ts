export type Shape = 'square' | 'diamond' | 'circle';

export interface HintLook {
  label: string;
  meaning: string;
  colour: string;
  /** So that colour is never the only sign of what an episode was. */
  shape: Shape;
}

const look = (label: string, token: string, shape: Shape, meaning: string): HintLook => ({
  label,
  meaning,
  colour: `var(--${token})`,
  shape,
});

/** How each narrative hint is shown, in the order of the legend. */
export const HINTS = {
  committed: look('Commit', 'hint-commit', 'square', 'A commit'),
  checkout: look('Checkout', 'stroke', 'diamond', 'A branch switch, pull, rebase or stash'),
  working_tree_save: look('Save', 'hint-save', 'circle', 'A save that changed it'),
  iterative_refinement: look('Refined', 'hint-refined', 'circle', 'A later save in a run of them'),
  attempted_and_reverted: look('Reverted', 'danger', 'circle', 'Back to an earlier version'),
  pre_commit_finalization: look('Final', 'good', 'circle', 'The last change before a commit'),
  no_change: look('No change', 'border-strong', 'circle', 'The file was saved, and this stayed'),
};

/** An episode on its own, which is about no one symbol. */
export const KINDS = {
  commit: HINTS.committed,
  checkout: HINTS.checkout,
  working_tree: HINTS.working_tree_save,
};

/** The outline of a shape around the origin. */
export function outlineOf(shape: Shape, radius: number): string {
  if (shape === 'circle') {
    return `M${-radius},0a${radius},${radius} 0 1 0 ${2 * radius},0a${radius},${radius} 0 1 0 ${-2 * radius},0`;
  }
  const reach = radius * (shape === 'square' ? 0.85 : 1.15);
  return shape === 'square'
    ? `M${-reach},${-reach}H${reach}V${reach}H${-reach}Z`
    : `M0,${-reach}L${reach},0L0,${reach}L${-reach},0Z`;
}
