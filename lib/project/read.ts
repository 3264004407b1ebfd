import { closeSync, constants, fstatSync, openSync, readSync } from "node:fs";
import { causeOf, hasCode, SoulError } from "./errors.ts";
import { formatLimit } from "./limits.ts";

/** Up to `length` bytes from `position`; fewer at the end of the file. */
export function readRange(descriptor: number, position: number, length: number): Buffer {
  const buffer = Buffer.allocUnsafe(length);
  let filled = 0;
  while (filled < length) {
    const count = readSync(descriptor, buffer, filled, length - filled, position + filled);
    if (count === 0) break;
    filled += count;
  }
  return buffer.subarray(0, filled);
}

/** Runs `use` on an open regular file, or returns undefined if there is none. A FIFO is refused without blocking. */
export function withFile<T>(path: string, use: (descriptor: number, size: number) => T, shown = path): T | undefined {
  let descriptor: number;
  try {
    descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  } catch (cause) {
    if (hasCode(cause, "ENOENT", "ENOTDIR")) return undefined;
    throw new SoulError("input", `cannot be read: ${causeOf(cause)}`, { path: shown, cause });
  }
  try {
    const stats = fstatSync(descriptor);
    if (stats.isFile()) return use(descriptor, stats.size);
    throw new SoulError("input", `is ${stats.isDirectory() ? "a folder" : "a device or pipe"}, not a regular file`, {
      path: shown,
    });
  } finally {
    closeSync(descriptor);
  }
}

export function requireSize(size: number, maxBytes: number, path: string): void {
  if (size > maxBytes) {
    throw new SoulError("input", `is ${size} bytes, over the limit of ${formatLimit(maxBytes)}`, { path });
  }
}

/** A whole file, or undefined if there is none. Errors name it as `shown`. */
export function readBytes(path: string, maxBytes: number, shown = path): Buffer | undefined {
  return withFile(path, (descriptor, size) => {
    requireSize(size, maxBytes, shown);
    return readRange(descriptor, 0, size);
  }, shown);
}
