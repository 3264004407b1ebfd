import { relative, resolve } from "node:path";
import { causeOf, SoulError } from "../base/errors.ts";
import { readBytes, readRange, requireSize, withFile } from "../base/files.ts";
import { MAX_DOCUMENT_BYTES } from "../base/limits.ts";
import { followLinks, isInside, showPath } from "../base/paths.ts";

/** A path and where it came from. A path from the repository must stay inside the root; one from the user need not. */
export interface Location {
  /** Absolute, with links not yet resolved. */
  readonly path: string;
  /** For messages: relative to the root where it lies inside. */
  readonly shown: string;
  /** The setting, variable or argument that chose it. */
  readonly origin: string;
  /** The folder that it may not leave. Absent when a person chose it, by an argument or a variable. */
  readonly within?: string;
  /** The environment variable that can name a path outside the folder. An error message suggests it. */
  readonly variable?: string;
  /** Whether its text may reach a model. */
  readonly isDocument?: boolean;
}

export function isDocumentName(path: string): boolean {
  return /\.(?:md|markdown|mdx|mdc|txt)$/i.test(path);
}

/** A path that the repository chose, and that therefore has to stay inside it. */
export function locateInRoot(root: string, written: string, origin: string, variable?: string): Location {
  const path = resolve(root, written);
  return { path, shown: showPath(root, path), origin, within: root, variable };
}

export function locateArgument(cwd: string, written: string): Location {
  return { path: resolve(cwd, written), shown: written, origin: "the command line" };
}

function describeViolation(within: string, real: string, isDocument = false): string | undefined {
  if (!isInside(within, real)) return "outside the project";
  if (/(?:^|[\\/])\.git(?:[\\/]|$)/i.test(relative(within, real))) return "inside git's own folder";
  // Without this check, a repository could have the user's untracked .env file sent to the model.
  if (isDocument && !isDocumentName(real)) return "not a Markdown or .txt file";
}

/**
 * The real path of a location. Throws if it is outside `within`, is inside `.git`, or is a document that is not text or
 * Markdown. The last two could hold credentials.
 */
export function resolveLocation({ path, shown, origin, within, variable, isDocument }: Location): string {
  let real: string;
  try {
    real = followLinks(path);
  } catch (cause) {
    throw new SoulError("input", `cannot be resolved: ${causeOf(cause)}`, { path: shown, cause });
  }
  if (within === undefined) return real;
  const violation = describeViolation(within, real, isDocument);
  if (violation === undefined) return real;
  const fault = real === path ? `is ${violation}` : `is a link to ${real}, which is ${violation}`;
  const remedy = variable ? `; to use it on purpose, set ${variable}` : "";
  throw new SoulError("settings", `${fault} (chosen by ${origin})${remedy}`, { path: shown });
}

function pathToRead(location: Location): string {
  return location.within === undefined ? location.path : resolveLocation(location);
}

export function readLocation(location: Location, maxBytes: number): Uint8Array | undefined {
  return readBytes(pathToRead(location), maxBytes, location.shown);
}

/**
 * Reads up to `maxBytes` from the start of a document, and gives its full size. Throws if it is over the size limit.
 */
export function readOpening(location: Location, maxBytes: number): { bytes: Uint8Array; size: number } | undefined {
  return withFile(pathToRead(location), (descriptor, size) => {
    requireSize(size, MAX_DOCUMENT_BYTES, location.shown);
    const bytes = readRange(descriptor, 0, Math.min(size, maxBytes));
    if (size <= maxBytes) return { bytes, size: bytes.length };
    // Half of a token would not be recognised as a secret, so cut between words where possible.
    const gap = Math.max(bytes.lastIndexOf(" "), bytes.lastIndexOf("\n"));
    return { bytes: gap > maxBytes / 2 ? bytes.subarray(0, gap) : bytes, size };
  }, location.shown);
}

/** Like `readLocation`, where a missing file is an error. */
export function readRequired(location: Location, maxBytes: number): Uint8Array {
  const bytes = readLocation(location, maxBytes);
  if (bytes) return bytes;
  throw new SoulError("input", `file missing (chosen by ${location.origin})`, { path: location.shown });
}

export const DEFAULT_ORIGIN = "the default";
