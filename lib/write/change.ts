import { onDisk } from "../project/errors.ts";
import { MAX_DOCUMENT_BYTES } from "../project/limits.ts";
import { readBytes } from "../project/read.ts";
import { decodeText } from "../project/text.ts";
import { type Change, landingOf } from "../store/change.ts";
import { showNote, type Store } from "../store/store.ts";
import { ConflictError, writeAtomically } from "./atomic.ts";

const BYTE_ORDER_MARK = "\ufeff";

/**
 * Writes UTF-8, whatever the document was in, and keeps a UTF-8 byte-order mark. Throws a `ConflictError` if the
 * document is no longer what the change was planned against. `root` is the project whose lock the caller holds.
 */
export function applyChange(root: string, store: Store, { name, before, text, mode }: Change): void {
  const shown = showNote(store, name);
  onDisk(shown, () => {
    const path = landingOf(store, name);
    const bytes = readBytes(path, MAX_DOCUMENT_BYTES, shown);
    if ((bytes ? decodeText(bytes) : null) !== before) throw new ConflictError(shown);
    const mark = bytes?.toString("utf8", 0, 3) === BYTE_ORDER_MARK ? BYTE_ORDER_MARK : "";
    writeAtomically({ path, shown, before: bytes, content: text === null ? null : mark + text, mode, root });
  });
}
