// RFC 8785 is JSON.stringify with sorted keys. The libraries build the text in JavaScript, which makes verifying a log
// take twice as long; a property test compares this with the reference implementation.

function inKeyOrder(value: unknown): unknown {
  if (typeof value === "number" && !Number.isFinite(value)) throw new RangeError("JSON has no such number");
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map(inKeyOrder);
  const source = value as Record<string, unknown>;
  const keys = Object.keys(source).sort();
  // A plain object would list numeric keys first, and would swallow __proto__.
  if (keys.length > 0 && (keys[0] < ":" || Object.hasOwn(source, "__proto__"))) {
    return new Proxy(Object.fromEntries(keys.map((key) => [key, inKeyOrder(source[key])])), { ownKeys: () => keys });
  }
  const sorted: Record<string, unknown> = {};
  for (const key of keys) sorted[key] = inKeyOrder(source[key]);
  return sorted;
}

/** Throws a RangeError for a number out of range, or for nesting too deep to follow. */
export function canonicalJson(value: unknown): string {
  return JSON.stringify(inKeyOrder(value));
}
