import { onDisk } from "../base/errors.ts";
import { readBytes } from "../base/files.ts";
import { MAX_DOCUMENT_BYTES } from "../base/limits.ts";
import { decodeText } from "../base/text.ts";
import { type Change, resolveInStore } from "../store/change.ts";
import { pathFromRoot, type Store } from "../store/store.ts";
import { ConflictError, writeAtomically } from "./atomic.ts";

const BYTE_ORDER_MARK = "\ufeff";

/**
 * Writes UTF-8, whatever the document was in, and keeps a UTF-8 byte-order mark. Throws a `ConflictError` if the
 * document is no longer what the change was planned against. `root` is the project whose lock the caller holds.
 */
export function applyChange(root: string, store: Store, { name, before, text, mode }: Change): void {
  const shown = pathFromRoot(store, name);
  onDisk(shown, () => {
    const path = resolveInStore(store, name);
    const bytes = readBytes(path, MAX_DOCUMENT_BYTES, shown);
    if ((bytes ? decodeText(bytes) : null) !== before) throw new ConflictError(shown);
    const mark = bytes?.toString("utf8", 0, 3) === BYTE_ORDER_MARK ? BYTE_ORDER_MARK : "";
    writeAtomically({ path, shown, before: bytes, content: text === null ? null : mark + text, mode, root });
  });
}
