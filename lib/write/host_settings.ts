import { isUtf8 } from "node:buffer";
import { readdirSync, rmdirSync, rmSync } from "node:fs";
import { basename, dirname } from "node:path";
import { onDisk, SoulError } from "../project/errors.ts";
import { MAX_DOCUMENT_BYTES } from "../project/limits.ts";
import { type Location, readLocation, resolveLocation } from "../project/location.ts";
import { decodeText } from "../project/text.ts";
import { writeAtomically } from "./atomic.ts";

export interface SettingsEdit {
  readonly location: Location;
  readonly action: "create" | "update" | "remove" | "none";
  readonly text: string;
}

/** `edit` gets the file's text, empty if there is none, and returns undefined when nothing is left in it. */
export function planEdit(location: Location, edit: (text: string) => string | undefined): SettingsEdit {
  const bytes = readLocation(location, MAX_DOCUMENT_BYTES);
  if (bytes && !isUtf8(bytes)) {
    throw new SoulError("input", "is not UTF-8, so it was left as it is", { path: location.shown });
  }
  const before = bytes ? decodeText(bytes) : "";
  const after = edit(before);
  const bom = bytes?.[0] === 0xef ? "\ufeff" : "";
  if (after !== undefined) {
    return { location, text: bom + after, action: after === before ? "none" : bytes ? "update" : "create" };
  }
  if (/^[\s{}]*$/.test(before)) return { location, text: "", action: "none" };
  // A link is someone's arrangement, so its file is emptied and not deleted.
  const isLinked = resolveLocation(location) !== location.path;
  return isLinked ? { location, text: "{}\n", action: "update" } : { location, text: "", action: "remove" };
}

export function applyEdit({ location, action, text }: SettingsEdit): void {
  const path = resolveLocation(location);
  if (action === "create" || action === "update") onDisk(location.shown, () => writeAtomically(path, text));
  if (action !== "remove") return;
  rmSync(path);
  // Up to the host's own folder, whose name starts with a dot.
  for (
    let folder = dirname(path);
    /[\\/]\./.test(folder.slice(location.within?.length)) && readdirSync(folder).length === 0;
    folder = dirname(folder)
  ) {
    rmdirSync(folder);
    if (basename(folder)[0] === ".") break;
  }
}
