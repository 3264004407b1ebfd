import { rmSync } from "node:fs";
import { onDisk } from "../project/errors.ts";
import { MAX_DOCUMENT_BYTES } from "../project/limits.ts";
import { readBytes } from "../project/read.ts";
import { type Change, landingOf } from "../store/change.ts";
import { showNote, type Store } from "../store/store.ts";
import { writeAtomically } from "./atomic.ts";

const BYTE_ORDER_MARK = "\ufeff";

/** Writes UTF-8, whatever the document was in, and keeps a UTF-8 byte-order mark. */
export function applyChange(store: Store, { name, before, text }: Change): void {
  onDisk(showNote(store, name), () => {
    const path = landingOf(store, name);
    if (text === null) return rmSync(path, { force: true });
    const hadMark = before !== null && readBytes(path, MAX_DOCUMENT_BYTES)?.toString("utf8", 0, 3) === BYTE_ORDER_MARK;
    writeAtomically(path, hadMark ? BYTE_ORDER_MARK + text : text, before === null ? "create" : "replace");
  });
}
