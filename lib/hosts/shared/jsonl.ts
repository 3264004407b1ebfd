// Reads a session's transcripts in bounded memory, parsing only the rows that can matter.
import { readRange, withFile } from "../../base/files.ts";
import { sha256 } from "../../base/hash.ts";
import { parseObject } from "../../base/json.ts";
import { MAX_TRANSCRIPT_LINE_BYTES } from "../../base/limits.ts";
import { readLines, readRuns } from "../../base/lines.ts";
import { type Activity, createRecorder, newActivity } from "../../facts/activity.ts";
import type { Memory, Reading, TranscriptFormat } from "../../facts/events.ts";

/** How far one file has been read, and what it held. */
export interface Cursor {
  offset: number;
  /** Of the file's first bytes and the last ones read, to notice that it was rewritten. */
  fingerprint?: string;
  unread: number;
  /** Whether the file ends in part of a line, which a later read may find whole. */
  isTorn: boolean;
  readonly memory: Memory;
  readonly activity: Activity;
}

/** By path, the session's own transcript first. */
export type Cursors = Record<string, Cursor>;

const FINGERPRINT_BYTES = 1024;
const CLOSING_BRACE = 0x7d;

function decode(latin1: string): string {
  return /[\x80-\xff]/.test(latin1) ? Buffer.from(latin1, "latin1").toString() : latin1;
}

function newCursor(): Cursor {
  return { offset: 0, unread: 0, isTorn: false, memory: { awaited: [], recent: [] }, activity: newActivity() };
}

function readRows(
  format: TranscriptFormat,
  cursor: Cursor,
  descriptor: number,
  size: number,
  isEnough?: () => boolean,
): void {
  const { memory, activity } = cursor;
  const { apply, matters } = createRecorder(activity);
  // Of a run of rows that only mark time, just the last is read, and only once it is known to be the last.
  let timed = "";
  let acts = false;
  const settleTime = (): void => {
    const row = timed;
    timed = "";
    read(decode(row));
    if (acts && activity.turn) activity.turn.acts = true;
    acts = false;
  };
  const reading: Reading = {
    memory,
    matters,
    emit(event) {
      if (timed !== "" && (event.kind === "prompt" || event.kind === "turn-end" || !activity.turn)) settleTime();
      apply(event);
    },
  };
  const read = (row: string): boolean => {
    try {
      return format.read(JSON.parse(row.trimStart()), reading);
    } catch {
      return row.trim() === "";
    }
  };

  cursor.isTorn = false;
  for (
    const { bytes, end, complete, isTooLong } of readRuns(descriptor, cursor.offset, size, MAX_TRANSCRIPT_LINE_BYTES)
  ) {
    cursor.isTorn = !complete && !parseObject(bytes.toString());
    if (cursor.isTorn) break;
    cursor.offset = end;
    cursor.unread += Number(Boolean(isTooLong));
    // Latin-1 costs next to nothing, and keeps the offsets of the bytes.
    const text = bytes.toString("latin1");
    for (let from = 0, to = 0; from < text.length; from = to + 1) {
      to = text.indexOf("\n", from);
      if (to === -1) to = text.length;
      const row = text.slice(from, to);
      const triage = text.charCodeAt(to - 1) === CLOSING_BRACE ? format.triage(row, reading) : "read";
      if (triage === "read") cursor.unread += Number(!read(bytes.toString("utf8", from, to)));
      else if (typeof triage === "object") cursor.unread += Number(!read(decode(triage.abridged)));
      else if (triage !== "skip") {
        timed = row;
        acts ||= triage === "act";
      }
      if (isEnough?.()) return;
    }
  }
  if (timed !== "") settleTime();
}

function edgesOf(path: string, offset: number): Buffer | undefined {
  return withFile(path, (descriptor, size) => {
    const length = Math.min(offset, FINGERPRINT_BYTES);
    if (size < offset) return undefined;
    return Buffer.concat([readRange(descriptor, 0, length), readRange(descriptor, offset - length, length)]);
  });
}

async function advance(format: TranscriptFormat, path: string, saved?: Cursor): Promise<Cursor> {
  const edges = saved && edgesOf(path, saved.offset);
  const cursor = edges && await sha256(edges) === saved.fingerprint ? saved : newCursor();
  const before = cursor.offset;
  withFile(path, (descriptor, size) => readRows(format, cursor, descriptor, size));
  if (cursor.offset !== before) cursor.fingerprint = await sha256(edgesOf(path, cursor.offset) ?? "");
  return cursor;
}

/** Reads a session and its subagents, going on from `saved` wherever a file has only grown. */
export async function readSession(format: TranscriptFormat, path: string, saved: Cursors = {}): Promise<Cursors> {
  const cursors: Cursors = {};
  const queue = new Set([path]);
  for (const file of queue) {
    const { activity } = cursors[file] = await advance(format, file, saved[file]);
    if (file !== path && activity.subagents.length === 0) continue;
    const id = cursors[path].activity.id ?? "";
    for (const subagent of format.subagentFiles(path, id, activity.subagents)) queue.add(subagent);
  }
  return cursors;
}

const MAX_PEEKED_ROWS = 200;

/** What the first rows say of a session: its id, folder and start. */
export function peekSession(format: TranscriptFormat, path: string): Activity {
  const cursor = newCursor();
  let rows = 0;
  const isEnough = (): boolean => ++rows > MAX_PEEKED_ROWS || Boolean(cursor.activity.id && cursor.activity.startedMs);
  withFile(
    path,
    (descriptor, size) => readRows({ ...format, triage: () => "read" }, cursor, descriptor, size, isEnough),
  );
  return cursor.activity;
}

/** The first of `formats` that recognises one of the file's first rows. */
export function detectFormat<T extends { readonly format: TranscriptFormat }>(
  path: string,
  formats: readonly T[],
): T | undefined {
  return withFile(path, (descriptor, size) => {
    let rows = 0;
    for (const { bytes } of readLines(descriptor, 0, size, MAX_TRANSCRIPT_LINE_BYTES)) {
      const row = parseObject(bytes.toString().trimStart());
      const found = row && formats.find(({ format }) => format.recognises(row));
      if (found || ++rows > MAX_PEEKED_ROWS) return found;
    }
  });
}
