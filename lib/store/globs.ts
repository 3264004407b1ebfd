// The globs of a document's `paths` key, matched without backtracking.
import type { Note } from "./note.ts";

const MAX_GLOB_CHARS = 256;

/** The globs of a document's `paths` key. Commas separate them, except inside braces. */
export function globsOf({ fields }: Pick<Note, "fields">): string[] {
  const items = [fields.paths].flat(2).filter((item) => typeof item === "string");
  return items.flatMap((item) => item.match(/(?:\{[^{}]{0,256}\}|[^,]){1,512}/g) ?? []).map((glob) => glob.trim())
    .filter(Boolean);
}

function expandBraces(glob: string): string[] {
  const [, before, choices, after] = /^(.*?)\{([^{}]*)\}(.*)$/.exec(glob) ?? [];
  return choices === undefined ? [glob] : choices.split(",").slice(0, 8).map((choice) => before + choice + after);
}

/** Whether `text` matches a pattern in which `isStar` items stand for any run. It never goes back past the last star. */
function matchesWildcards<T>(
  pattern: ArrayLike<T>,
  text: ArrayLike<T>,
  isStar: (item: T) => boolean,
  fits: (item: T, own: T) => boolean,
): boolean {
  let [at, star, resume] = [0, -1, 0];
  for (let offset = 0; offset < text.length;) {
    if (at < pattern.length && isStar(pattern[at])) [star, resume] = [at++, offset];
    else if (at < pattern.length && fits(pattern[at], text[offset])) [at, offset] = [at + 1, offset + 1];
    else if (star === -1) return false;
    else [at, offset] = [star + 1, ++resume];
  }
  while (at < pattern.length && isStar(pattern[at])) at++;
  return at === pattern.length;
}

/** As in .gitignore, a glob with no slash matches at any depth, and one that matches a folder matches all that is in it. */
export function matchesGlob(glob: string, file: string): boolean {
  const fitsPart = (part: string, own: string): boolean =>
    matchesWildcards(part, own, (sign) => sign === "*", (sign, character) => sign === "?" || sign === character);
  return glob.length <= MAX_GLOB_CHARS && expandBraces(glob).flatMap(expandBraces).some((one) => {
    const parts = one.split("/").filter((part) => part !== "" && part !== ".");
    const anchored = [...one.replace(/\/$/, "").includes("/") ? [] : ["**"], ...parts, "**"];
    return parts.length > 0 && matchesWildcards(anchored, file.split("/"), (part) => part === "**", fitsPart);
  });
}

/** The folder that every file which matches lies in, from the root. It is empty or ends in a slash. */
export function folderOfGlob(glob: string): string {
  return /^(?:[^*?{/]+\/)*(?=.)/.exec(glob.replace(/^\.?\/+/, ""))?.[0] ?? "";
}
