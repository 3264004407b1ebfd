// Loa's envelope: one JSON object a line, each naming the hash of the one before.
import { parseObject } from "../base/json.ts";
import { canonicalJson } from "./canonical.ts";

export const GENESIS = "GENESIS";

/** An event that has not been appended to the chain yet. */
export interface AuditEvent {
  readonly event_type: string;
  readonly ts_utc: string;
  readonly payload: unknown;
}

export interface Entry extends AuditEvent {
  readonly schema_version: string;
  readonly primitive_id: string;
  readonly prev_hash: string;
  readonly redaction_applied?: readonly string[] | null;
  readonly signing_key_id?: string;
  readonly signature?: string;
}

export function createEvent(type: string, payload: unknown, nowMs: number): AuditEvent {
  const microseconds = String(Math.floor(nowMs % 1 * 1000)).padStart(3, "0");
  return { event_type: type, ts_utc: new Date(nowMs).toISOString().replace("Z", `${microseconds}Z`), payload };
}

export function createEntry({ event_type, ts_utc, payload }: AuditEvent, prev_hash: string): Entry {
  return {
    schema_version: "1.1.0",
    primitive_id: "L7",
    event_type,
    ts_utc,
    prev_hash,
    payload,
    redaction_applied: null,
  };
}

/** What is hashed and signed: the entry without its signature, in RFC 8785 form. */
export function chainText(entry: Entry): string {
  const isSigned = entry.signature !== undefined || entry.signing_key_id !== undefined;
  return canonicalJson(isSigned ? { ...entry, signature: undefined, signing_key_id: undefined } : entry);
}

/** The chain skips blank lines and Loa's markers, such as `[L7-DISABLED]`. */
export function isOutsideChain(line: string): boolean {
  return line[0] !== "{" && (line[0] === "[" || line.trim() === "");
}

/** An entry and its chain text, or undefined if the line is not one. */
export function parseEntry(line: string): { readonly entry: Entry; readonly chained: string } | undefined {
  const entry = parseObject(line) as Entry | undefined;
  if (typeof entry?.prev_hash !== "string") return undefined;
  try {
    return { entry, chained: chainText(entry) };
  } catch {
    // RFC 8785 has no form for a number out of range.
    return undefined;
  }
}
