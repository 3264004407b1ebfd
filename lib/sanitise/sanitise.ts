import { applyEdits, createTextEditor } from "../base/edits.ts";
import { mayHaveComments } from "../markdown/comments.ts";
import { scanDocument } from "../markdown/document.ts";
import { dropInvisible } from "./invisible.ts";
import { findRedactions } from "./redactions.ts";
import { redactSecrets } from "./secrets/find.ts";

export interface Sanitised {
  readonly text: string;
  /** The kinds of thing that were taken out, for the audit log and `soul status`. */
  readonly signals: readonly string[];
}

export interface SanitiseOptions {
  /** For a document of the store, which keeps its fences, and the words of the tags and phrases that it mentions. */
  readonly isNote?: boolean;
  /** For notes that were each sanitised and then joined, where one's `<!--` and another's `-->` make no comment. */
  readonly isJoined?: boolean;
}

const FENCE_MARKER = "[CODE-FENCE-ESCAPED]";
// Taking one thing out can join its neighbours into another. Only text built for that needs more passes than this.
const MAX_PASSES = 6;
export const GAVE_UP = "[UNSAFE-TEXT-REDACTED]";

function dropFencesAndComments(text: string, isNote: boolean, signals: Set<string>): string {
  if (!/```|~~~/.test(text) && !mayHaveComments(text)) return text;
  const { blocks, comments } = scanDocument(text, { frontMatter: false });
  const fences = isNote ? [] : blocks.filter(({ kind }) => kind === "fence");
  if (comments.length > 0) signals.add("html-comment");
  const rest = applyEdits(text, [
    ...fences.map(({ start, end }) => ({ start, end, text: FENCE_MARKER })),
    ...comments.map(({ start, end }) => {
      // A comment on lines of its own takes them with it, and the blank line that set it apart.
      const isAlone = (start === 0 || text[start - 1] === "\n") && text[end] === "\n";
      const isSetApart = isAlone && text[start - 2] === "\n" && text[end + 1] === "\n";
      return { start, end: end + Number(isAlone) + Number(isSetApart), text: "" };
    }),
  ]).text;
  if (isNote) return rest;
  if (fences.length > 0 || rest.includes("```")) signals.add("code-fence");
  return rest.replace(/`{3,}/g, FENCE_MARKER).replaceAll("<!--", "&lt;!--");
}

/** Keeps the first line's indentation, which decides what kind of block it is. */
function trimLines(text: string): string {
  return text.replace(/^\s*\n/, "").trimEnd();
}

/** What is taken out even of instructions, which are otherwise passed as they are. */
export function scrub(source: string, signals = new Set<string>()): string {
  const visible = dropInvisible(source);
  if (visible !== source) signals.add("hidden-text");
  const text = redactSecrets(visible);
  if (text !== visible) signals.add("secret");
  return text;
}

/** Makes untrusted text safe to wrap. Doing it again changes nothing. */
export function sanitise(source: string, { isNote = false, isJoined = false }: SanitiseOptions = {}): Sanitised {
  const signals = new Set<string>();
  let text = trimLines(source.replace(/\r\n?/g, "\n"));
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const scrubbed = scrub(isJoined ? text : dropFencesAndComments(text, isNote, signals), signals);
    const editor = createTextEditor(scrubbed);
    for (const { kind, start, end, text } of findRedactions(scrubbed, isNote)) {
      signals.add(kind);
      editor.replace(start, end, text);
    }
    const next = trimLines(editor.finish());
    if (next === text) return { text, signals: [...signals] };
    text = next;
  }
  return { text: GAVE_UP, signals: [...signals, "unsafe-text"] };
}

/** A title, a tag or a path from a note, made safe and put on one line. */
export function cleanLine(text: string): string {
  return sanitise(text.replace(/\s+/g, " "), { isNote: true }).text;
}
