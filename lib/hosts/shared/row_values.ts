// Values that a transcript's row can do without. One of the wrong type is absent, and the rest of the row still counts.

// The furthest from 1970 that a Date can be.
const MAX_TIME_MS = 8.64e15;

/** An id or a path. The file system throws at a NUL. */
export function optionalName(value: unknown): string | undefined {
  return typeof value === "string" && value !== "" && !value.includes("\0") ? value : undefined;
}

export function optionalTime(value: unknown): number | undefined {
  return typeof value === "number" && value > 0 && value <= MAX_TIME_MS ? value : undefined;
}
