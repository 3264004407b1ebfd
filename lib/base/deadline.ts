/** How long a hook works before it answers with what it has. Without a limit, a large repository could stall it. */
export const HOOK_BUDGET_MS = 1000;

export interface Deadline {
  readonly budgetMs: number;
  hasPassed(): boolean;
}

export function startDeadline(budgetMs: number): Deadline {
  const endMs = performance.now() + budgetMs;
  return { budgetMs, hasPassed: () => performance.now() >= endMs };
}

export const NO_DEADLINE: Deadline = { budgetMs: Infinity, hasPassed: () => false };
