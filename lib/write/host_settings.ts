import { isUtf8 } from "node:buffer";
import { readdirSync, rmdirSync } from "node:fs";
import { basename, dirname } from "node:path";
import { onDisk, SoulError } from "../base/errors.ts";
import { entryExists } from "../base/files.ts";
import { MAX_DOCUMENT_BYTES } from "../base/limits.ts";
import { decodeText } from "../base/text.ts";
import { type Location, readLocation, resolveLocation } from "../project/location.ts";
import { stateFolderOf } from "../project/root.ts";
import { writeAtomically } from "./atomic.ts";

export interface SettingsEdit {
  readonly location: Location;
  readonly action: "create" | "update" | "remove" | "none";
  readonly text: string;
  readonly before?: Uint8Array;
  /** The permissions of a new file. */
  readonly mode?: number;
}

/** `edit` gets the file's text, empty if there is none, and returns undefined when nothing is left in it. */
export function planEdit(location: Location, edit: (text: string) => string | undefined, mode?: number): SettingsEdit {
  const bytes = readLocation(location, MAX_DOCUMENT_BYTES);
  const file = { location, before: bytes, mode };
  if (bytes && !isUtf8(bytes)) {
    throw new SoulError("input", "is not UTF-8, so it was left as it is", { path: location.shown });
  }
  const before = bytes ? decodeText(bytes) : "";
  const after = edit(before);
  const bom = bytes?.[0] === 0xef ? "\ufeff" : "";
  if (after !== undefined) {
    return { ...file, text: bom + after, action: after === before ? "none" : bytes ? "update" : "create" };
  }
  if (/^[\s{}]*$/.test(before)) return { ...file, text: "", action: "none" };
  // Someone set up the link on purpose, so empty its target instead of deleting it.
  const isLinked = resolveLocation(location) !== location.path;
  return isLinked ? { ...file, text: "{}\n", action: "update" } : { ...file, text: "", action: "remove" };
}

export function applyEdit({ location, action, text, before, mode }: SettingsEdit): void {
  if (action === "none") return;
  const [path, { shown, within }] = [resolveLocation(location), location];
  // Use the state folder for the temporary file only if it exists, since uninstall must leave nothing behind.
  const root = within !== undefined && entryExists(stateFolderOf(within)) ? within : undefined;
  onDisk(shown, () => writeAtomically({ path, shown, before, content: action === "remove" ? null : text, mode, root }));
  if (action !== "remove") return;
  // Remove the folders that are now empty, up to the host's own folder, whose name starts with a dot.
  for (
    let folder = dirname(path);
    /[\\/]\./.test(folder.slice(location.within?.length)) && readdirSync(folder).length === 0;
    folder = dirname(folder)
  ) {
    rmdirSync(folder);
    if (basename(folder)[0] === ".") break;
  }
}
