/** Commands, a bit each, that surely passed, failed or ran. `undefined` stands for no way at all. */
export type FlowFacts = { readonly passed: bigint; readonly failed: bigint; readonly ran: bigint } | undefined;

/** What holds on the ways that end with status 0, and on the others. */
export interface Flow {
  readonly ok?: FlowFacts;
  readonly bad?: FlowFacts;
}

export const NOTHING: NonNullable<FlowFacts> = { passed: 0n, failed: 0n, ran: 0n };

/** What holds whichever of two ways was taken. */
export function join(a: FlowFacts, b: FlowFacts): FlowFacts {
  return a && b ? { passed: a.passed & b.passed, failed: a.failed & b.failed, ran: a.ran & b.ran } : a ?? b;
}

/** What holds after one way and then the other. */
export function both(a: FlowFacts, b: FlowFacts): FlowFacts {
  return a && b && { passed: a.passed | b.passed, failed: a.failed | b.failed, ran: a.ran | b.ran };
}

export function merge(a: Flow, b: Flow): Flow {
  return { ok: join(a.ok, b.ok), bad: join(a.bad, b.bad) };
}

export function either({ ok, bad }: Flow): FlowFacts {
  return join(ok, bad);
}

export function anyStatus(facts: FlowFacts): Flow {
  return { ok: facts, bad: facts };
}
