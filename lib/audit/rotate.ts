import { rmSync } from "node:fs";
import { basename, join } from "node:path";
import { readRange, renameOver, withFile } from "../base/files.ts";
import { ensureFolder, inspectFile, RETENTION_MS } from "../state/files.ts";
import { archiveOf, headOf, listSegments, tornOf } from "./layout.ts";

const OPENING_BYTES = 2048;

function segmentName(timeMs: number): string {
  return `${new Date(timeMs).toISOString().replace(/[:.]/g, "-")}.jsonl`;
}

/**
 * Once the log's first entry is 30 days old, moves the whole log to the archive, and deletes the segments that were
 * closed 30 days before the log's last write. Counting from the current time would let one jump of the clock delete
 * them all. Every entry is kept for at least 30 days. The caller holds the lock.
 */
export function rotateIfDue(log: string, writtenMs: number, nowMs: number): void {
  const opening = withFile(log, (descriptor) => readRange(descriptor, 0, OPENING_BYTES).toString());
  const firstMs = Date.parse(opening?.match(/"ts_utc": ?"([^"]+)"/)?.[1] ?? "");
  if (!(nowMs - firstMs > RETENTION_MS)) return;

  ensureFolder(archiveOf(log));
  const segment = join(archiveOf(log), segmentName(nowMs));
  // Move the head first. A log without a head is valid, but a head without its log would look like tampering.
  for (const fileOf of [headOf, tornOf, (path: string) => path]) {
    if (inspectFile(fileOf(log))) renameOver(fileOf(log), fileOf(segment));
  }
  const oldestKept = segmentName(Math.min(writtenMs, nowMs) - RETENTION_MS);
  for (const old of listSegments(log).filter((path) => basename(path) < oldestKept)) {
    for (const path of [headOf(old), tornOf(old), old]) rmSync(path, { force: true });
  }
}
