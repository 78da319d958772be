import type { Settings } from '../../platform/settings/schema';

export const SIZES = ['micro', 'small', 'medium', 'large'] as const;
export type Size = (typeof SIZES)[number];

const WAITING: Record<Settings['execution.approval_mode'], readonly Size[]> = {
  auto: [],
  plan_first: ['medium', 'large'],
  always_ask: ['small', 'medium', 'large'],
};

/** Whether work of this size waits for a person, by the user's approval mode. */
export function needsApproval(size: Size, settings: Settings): boolean {
  return WAITING[settings['execution.approval_mode']].includes(size);
}
