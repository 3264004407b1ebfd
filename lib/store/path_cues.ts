// The ways in which a document names a file. It loads no parser, since the recall hook uses it after most tool calls.
import { MARKDOWN } from "../project/include.ts";
import { matchesGlob } from "./globs.ts";

export interface PathCue {
  /** A `path` is from the root. An `ending` may also be the last parts of a file's path. */
  readonly kind: "path" | "ending" | "glob";
  readonly text: string;
  /** For an ending, the one file of the project that has it. */
  readonly file?: string;
}

/** `file` is from the root. Markdown needs a glob, because a document that mentions some usually just points to it. */
export function namesFile(cue: PathCue, file: string): boolean {
  return cue.kind === "glob" ? matchesGlob(cue.text, file) : (cue.file ?? cue.text) === file && !MARKDOWN.test(file);
}
