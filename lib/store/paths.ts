// Which of the project's files a document is about.
import { posix } from "node:path";
import { ignoreInputErrors } from "../base/errors.ts";
import type { Runtime } from "../base/runtime.ts";
import { listTracked } from "../git/paths.ts";
import { openRepository } from "../git/repository.ts";
import { linksOf } from "../markdown/links.ts";
import { mentionsOf } from "./mentions.ts";
import type { Note } from "./note.ts";
import { pathFromRoot, type Store } from "./store.ts";

const MAX_GLOBS = 64;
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

/**
 * Returns a test of whether a document names `file`, which is given from the root: by that path, by a link, by an ending
 * of the path that no other file of the project has, or by a glob.
 */
export function createFileMatcher(store: Store, runtime: Runtime, file: string): (note: Note) => boolean {
  let namesakes: string[] | undefined;
  const isUniqueEnding = (ending: string): boolean => {
    if (!file.endsWith(`/${ending}`)) return false;
    const repository = namesakes ? undefined : ignoreInputErrors(() => openRepository(store.root, runtime));
    namesakes ??= (repository && ignoreInputErrors(() => listTracked(repository, store.root, ["."])) || [])
      .filter((other) => other !== file && posix.basename(other) === posix.basename(file));
    return !namesakes.some((other) => `/${other}`.endsWith(`/${ending}`));
  };
  return (note) => {
    if (globsOf(note).slice(0, MAX_GLOBS).some((glob) => matchesGlob(glob, file))) return true;
    const folder = posix.dirname(pathFromRoot(store, note.name));
    return mentionsOf(note.document, linksOf(note.document)).some(({ written, isLink }) =>
      isLink
        ? posix.join(written[0] === "/" ? "." : folder, written) === file
        : written === file || isUniqueEnding(written)
    );
  };
}
