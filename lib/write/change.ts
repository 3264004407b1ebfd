import { rmSync } from "node:fs";
import { onDisk } from "../project/errors.ts";
import { MAX_DOCUMENT_BYTES } from "../project/limits.ts";
import { readBytes } from "../project/read.ts";
import { type Change, landingOf } from "../store/change.ts";
import { showNote, type Store } from "../store/store.ts";
import { writeAtomically } from "./atomic.ts";

export function applyChange(store: Store, { name, before, text }: Change): void {
  onDisk(showNote(store, name), () => {
    const path = landingOf(store, name);
    if (text === null) return rmSync(path, { force: true });
    const bom = before !== null && readBytes(path, MAX_DOCUMENT_BYTES)?.[0] === 0xef && !/^[\uf000-\uffff]/.test(before)
      ? "\ufeff"
      : "";
    writeAtomically(path, bom + text, before === null ? "create" : "replace");
  });
}
