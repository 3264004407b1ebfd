import { appendFileSync, fstatSync, truncateSync } from "node:fs";
import { sha256 } from "../base/hash.ts";
import { readLinesBackward } from "../base/lines.ts";
import { inspectFile } from "../state/files.ts";
import { type Entry, GENESIS, isOutsideChain, parseEntry } from "./entry.ts";
import { readHead, tornOf } from "./layout.ts";

export interface Tail {
  /** What the next entry names as `prev_hash`. */
  readonly hash: string;
  readonly last?: Entry;
  /** Messages for the user about damage to the log. */
  readonly notices: readonly string[];
}

/** Ends the log with a line feed, moving a torn last line aside. Returns whether it moved one. */
function repairLastLine(log: string, descriptor: number): boolean {
  const [last] = readLinesBackward(descriptor, fstatSync(descriptor).size);
  if (!last || last.complete) return false;
  const text = last.bytes.toString();
  if (isOutsideChain(text) || parseEntry(text)) {
    appendFileSync(descriptor, "\n");
    return false;
  }
  inspectFile(tornOf(log));
  appendFileSync(tornOf(log), Buffer.concat([last.bytes, Buffer.from("\n")]));
  // Truncate by path, because Windows cannot truncate a file through a descriptor that was opened for appending.
  truncateSync(log, last.start);
  return true;
}

/**
 * Prepares an open log for an append. If the entry recorded as its head is gone or changed, the next entry still names
 * that head, so that the break stays in the chain for any verifier to see. The caller holds the lock.
 */
export function prepareTail(log: string, descriptor: number): Tail {
  const notices = repairLastLine(log, descriptor) ? [`${log}: a torn last line was set aside in ${tornOf(log)}`] : [];
  const head = readHead(log);
  let tail: Tail | undefined;
  for (const { bytes } of readLinesBackward(descriptor, fstatSync(descriptor).size)) {
    const parsed = parseEntry(bytes.toString());
    if (!parsed) continue;
    tail ??= { hash: sha256(parsed.chained), last: parsed.entry, notices };
    // The log may have grown past the head: its writer was killed before recording it, or was Loa.
    if (head === undefined || head === tail.hash || head === parsed.entry.prev_hash) return tail;
  }
  if (head === undefined) return { hash: GENESIS, notices };
  return { hash: head, notices: [...notices, `${log}: its last entries were cut or edited; see soul audit verify`] };
}
