import { ENTITY, ROLE_SWITCH, TOOL_TAG, WRAPPER_TAG } from "../../patterns/injection.ts";
import { type Edit, replaceInView, viewOf } from "../document/edits.ts";
import { fold } from "../document/fold.ts";
import { matchAt, matchesOf } from "../document/matches.ts";

const MARKERS = {
  "tool-call": "[TOOL-CALL-PATTERN-REDACTED]",
  "role-switch": "[ROLE-SWITCH-PATTERN-REDACTED]",
  "wrapper-tag": "[WRAPPER-TAG-REDACTED]",
} as const;

export interface Redaction extends Edit {
  readonly kind: keyof typeof MARKERS;
}

// A line break ends the sentence too, unless the next line plainly carries it on.
const SENTENCE_END = /[.!?](?=[*_"'”’)]{0,4}(?:\s|$))|。|(?=\n(?![ \t]{0,8}[a-z]))|(?=\|)|$/g;
const NAMED_ENTITIES: Record<string, string> = { lt: "<", gt: ">", sol: "/" };
const MIN_ASCII_LETTERS_IN_NAME = 3;

function decodeEntity(entity: string): string {
  const body = entity.toLowerCase().replace(/^&(?:amp;)*|;$/g, "");
  const code = /^#\d/.test(body) ? Number(body.slice(1)) : parseInt(body.replace(/^(?:#x|%|\\[ux])/, ""), 16);
  return NAMED_ENTITIES[body] ?? (code >= 0x20 && code < 0x7f ? String.fromCharCode(code) : entity);
}

/** A whole element where it closes within its section, else the stray tag. A tag in a code span opens nothing. */
function* findToolCalls(text: string): Generator<[number, number]> {
  const opened = new Map<string, number>();
  let previous = 0;
  for (const { 0: tag, 1: slash, 2: spelling = "", index } of matchesOf(TOOL_TAG, text)) {
    const name = spelling.toLowerCase();
    if (text.slice(previous, index).includes("\n## ")) opened.clear();
    previous = index;
    yield [slash ? opened.get(name) ?? index : index, index + tag.length];
    if (slash) opened.delete(name);
    else if (name !== "" && !opened.has(name) && text[index + tag.length] !== "`") opened.set(name, index);
  }
}

function* findRoleSwitches(text: string): Generator<[number, number]> {
  for (let match = matchAt(ROLE_SWITCH, text, 0); match;) {
    matchAt(SENTENCE_END, text, match.index + match[0].length);
    const end = SENTENCE_END.lastIndex;
    yield [match.index, end];
    match = matchAt(ROLE_SWITCH, text, end);
  }
}

function* findWrapperTags(text: string): Generator<[number, number]> {
  for (let match = matchAt(WRAPPER_TAG, text, 0); match;) {
    const { 0: tag, 1: name, index } = match;
    // A name with hardly any ASCII in it is a phrase in another script, unless it is shaped just like a closing tag.
    const isTag = name.replace(/[^a-z]/gi, "").length >= MIN_ASCII_LETTERS_IN_NAME || /^<\s*\/\S+-\S+>$/.test(tag);
    if (isTag) yield [index, index + tag.length];
    match = matchAt(WRAPPER_TAG, text, isTag ? index + tag.length : index + 1);
  }
}

/** Tool calls, role switches and wrapper tags, however they are spelled. Offsets count in `source`. */
export function findRedactions(source: string): Redaction[] {
  const { text, sourceOffset } = replaceInView(fold(viewOf(source)), ENTITY, decodeEntity);
  const locate = (kind: Redaction["kind"], ranges: Iterable<[number, number]>): Redaction[] =>
    [...ranges].map(([start, end]) => ({
      kind,
      start: sourceOffset(start),
      end: sourceOffset(end),
      text: MARKERS[kind],
    }));
  return [
    ...locate("tool-call", findToolCalls(text)),
    ...locate("role-switch", findRoleSwitches(text)),
    ...locate("wrapper-tag", findWrapperTags(text)),
  ];
}
