// Finds problems with the files that init would create, before it writes any of them.
import { accessSync, constants, existsSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { hasCode, SoulError } from "../base/errors.ts";
import { entryExists } from "../base/files.ts";
import { MAX_DOCUMENT_BYTES } from "../base/limits.ts";
import { showPath } from "../base/paths.ts";
import { decodeText } from "../base/text.ts";
import { type Location, readLocation, resolveLocation } from "../project/location.ts";

function nearestExisting(path: string): string {
  return existsSync(path) || dirname(path) === path ? path : nearestExisting(dirname(path));
}

/** False if something already exists at the path. Throws if the path is free but a file cannot be created there. */
export function canCreate(root: string, location: Location): boolean {
  const refusal = (folder: string, fault: string, cause?: unknown): SoulError =>
    new SoulError("input", `cannot be created, so nothing was written: ${folder} ${fault}`, {
      path: location.shown,
      cause,
    });
  const above = nearestExisting(dirname(location.path));
  if (!statSync(above).isDirectory()) throw refusal(showPath(root, above), "is not a folder");
  if (entryExists(location.path)) return false;
  const folder = nearestExisting(resolveLocation(location));
  try {
    accessSync(folder, constants.W_OK);
  } catch (cause) {
    throw hasCode(cause, "EACCES", "EPERM", "EROFS") ? refusal(folder, "is read-only", cause) : cause;
  }
  return true;
}

/** Says why an existing document is useless, such as being empty or a broken link. Undefined if it is usable. */
export function describeUnusable(location: Location): string | undefined {
  const unusable = (reason: string): string => `${location.shown} cannot be used as it is: ${reason}.`;
  try {
    const bytes = readLocation(location, MAX_DOCUMENT_BYTES);
    if (!bytes) return unusable("it links to nothing; remove it and run soul init again");
    if (decodeText(bytes).trim() === "") {
      return unusable("it is empty; fill it in, or remove it and run soul init again");
    }
  } catch (error) {
    if (!(error instanceof SoulError)) throw error;
    return unusable(error.message.replace(`${location.shown}: `, "it "));
  }
}
