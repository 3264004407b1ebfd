import { ENTITY, TEMPLATE_TOKEN, TOOL_TAG } from "../../patterns/injection.ts";
import { type Edit, replaceInView, viewOf } from "../base/edits.ts";
import { matchAt } from "../base/matches.ts";
import { type Range, rangeAt } from "../base/ranges.ts";
import type { Block } from "../markdown/blocks.ts";
import { scanDocument } from "../markdown/document.ts";
import { fold } from "./fold.ts";
import { findRoleSwitches, quotePhrase } from "./role_switches.ts";
import { findTags, findToolElements, findWrapperTags, quoteTag } from "./tags.ts";

const MARKERS = {
  "tool-call": "[TOOL-CALL-PATTERN-REDACTED]",
  "role-switch": "[ROLE-SWITCH-PATTERN-REDACTED]",
  "wrapper-tag": "[WRAPPER-TAG-REDACTED]",
} as const;

export interface Redaction extends Edit {
  readonly kind: keyof typeof MARKERS;
  /** What the redaction removes: nothing, the matched markup or phrase, or the match and the rest of its sentence. */
  readonly loses: "nothing" | "match" | "sentence";
}

const NAMED_ENTITIES: Record<string, string> = { lt: "<", gt: ">", sol: "/" };
const IN_BLOCK_QUOTE = /(?<=^ {0,8}>.{0,400})/my;

function decodeEntity(entity: string): string {
  const body = entity.toLowerCase().replace(/^&(?:amp;)*|;$/g, "");
  const code = /^#\d/.test(body) ? Number(body.slice(1)) : parseInt(body.replace(/^(?:#x|%|\\[ux])/, ""), 16);
  return NAMED_ENTITIES[body] ?? (code >= 0x20 && code < 0x7f ? String.fromCharCode(code) : entity);
}

function* redactTags(
  kind: Redaction["kind"],
  tags: Iterable<Range>,
  text: string,
  keepsWords: boolean,
): Generator<Redaction> {
  for (const { start, end } of tags) {
    yield keepsWords
      ? { kind, start, end, text: quoteTag(text.slice(start, end)), loses: "nothing" }
      : { kind, start, end, text: MARKERS[kind], loses: "match" };
  }
}

/**
 * In a profile, a role switch is always removed with the rest of its sentence. In a note (`keepsWords`), the rest of
 * the sentence is removed only if the phrase addresses the reader.
 */
function* redactRoleSwitches(text: string, keepsWords: boolean): Generator<Redaction> {
  const kind = "role-switch";
  let blocks: readonly Block[] | undefined;
  const isExample = (offset: number): boolean => {
    if (matchAt(IN_BLOCK_QUOTE, text, offset)) return true;
    blocks ??= /```|~~~/.test(text) ? scanDocument(text, { frontMatter: false }).blocks : [];
    return rangeAt(blocks, offset)?.kind === "fence";
  };
  for (const { start, end, use, sentenceEnd } of findRoleSwitches(text)) {
    if (!keepsWords || (use === "addressed" && !isExample(start))) {
      yield { kind, start, end: sentenceEnd, text: MARKERS[kind], loses: "sentence" };
    } else if (use === "quoted") {
      yield { kind, start, end, text: quotePhrase(text.slice(start, end)), loses: "nothing" };
    } else yield { kind, start, end, text: MARKERS[kind], loses: "match" };
  }
}

/**
 * Finds tool calls, role switches and wrapper tags, even in disguised spellings. The results are sorted, do not
 * overlap, and have offsets into `source`. With `keepsWords`, a tag or a quoted phrase is rewritten in a harmless form
 * instead of being replaced by a marker.
 */
export function* findRedactions(source: string, keepsWords = false): Generator<Redaction> {
  const { text, sourceOffset } = replaceInView(fold(viewOf(source)), ENTITY, decodeEntity);
  const searches = [
    redactTags("tool-call", keepsWords ? findTags(TOOL_TAG, text) : findToolElements(text), text, keepsWords),
    redactTags("role-switch", findTags(TEMPLATE_TOKEN, text), text, keepsWords),
    redactTags("wrapper-tag", findWrapperTags(text), text, keepsWords),
    redactRoleSwitches(text, keepsWords),
  ];
  const heads: (Redaction | undefined)[] = searches.map((search) => search.next().value);
  for (let covered = 0;;) {
    let index = 0;
    for (let other = 1; other < heads.length; other++) {
      if ((heads[other]?.start ?? Infinity) < (heads[index]?.start ?? Infinity)) index = other;
    }
    if (!heads[index]) return;
    const { kind, start, end, text, loses } = heads[index]!;
    heads[index] = searches[index].next().value;
    // Skip a match that overlaps an earlier one. The sanitiser's next pass sees whatever remains of it.
    if (start < covered) continue;
    covered = end;
    yield { kind, start: sourceOffset(start), end: sourceOffset(end), text, loses };
  }
}
