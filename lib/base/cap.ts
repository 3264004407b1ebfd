/** How much text a host takes from one hook before it cuts the text itself. */
export interface Cap {
  readonly size: number;
  /** Characters are UTF-16 code units here, as the host counts them. */
  readonly unit: "characters" | "bytes";
}

export const NO_CAP: Cap = { size: Infinity, unit: "characters" };

/** Text that fits this cap fits the cap of every host. */
export const TIGHTEST_CAP: Cap = { size: 10_000, unit: "bytes" };

export function measure(text: string, { unit }: Cap): number {
  return unit === "bytes" ? Buffer.byteLength(text) : text.length;
}

/**
 * Finds the largest budget, up to `maxChars`, for which the result of `render` fits the cap, and returns that result.
 */
export function renderWithin<T extends { readonly text: string }>(
  cap: Cap,
  maxChars: number,
  render: (maxChars: number) => T,
): T {
  let high = Math.min(maxChars, cap.size);
  let best = render(high);
  if (measure(best.text, cap) <= cap.size) return best;
  best = render(0);
  for (let low = 0; high - low > 1;) {
    const middle = (low + high) >>> 1;
    const attempt = render(middle);
    if (measure(attempt.text, cap) <= cap.size) [low, best] = [middle, attempt];
    else high = middle;
  }
  return best;
}
