// Finds markup that a model or a host could mistake for its own. Each search yields sorted ranges that do not overlap.
import {
  COMPONENT_TAG,
  PROSE_AFTER_TAG,
  PROSE_BEFORE_TAG,
  SLASH,
  TAG_CLOSING,
  TAG_OPENING,
  TOOL_TAG,
  WRAPPER_TAG,
} from "../../patterns/injection.ts";
import { matchAt } from "../base/matches.ts";
import type { Range } from "../base/ranges.ts";

const MIN_ASCII_LETTERS_IN_NAME = 3;
const SECTION_START = "\n## ";

/** Every match of a global pattern. */
export function* findTags(pattern: RegExp, text: string): Generator<Range> {
  for (let match = matchAt(pattern, text, 0); match;) {
    const end = match.index + match[0].length;
    yield { start: match.index, end };
    match = matchAt(pattern, text, end);
  }
}

/**
 * Returns a function that finds the next closing tool tag with a given name. Call it with ascending offsets: it
 * remembers its last result for each name, so that no text is searched twice.
 */
function createClosingFinder(text: string): (name: string, from: number) => Range | undefined {
  const ahead = new Map<string, Range | undefined>();
  return (name, from) => {
    const known = ahead.get(name);
    if (ahead.has(name) && (!known || known.start >= from)) return known;
    let tag = matchAt(TOOL_TAG, text, from);
    while (tag && !(tag[1] && tag[2].toLowerCase() === name)) tag = TOOL_TAG.exec(text);
    const closing = tag ? { start: tag.index, end: tag.index + tag[0].length } : undefined;
    ahead.set(name, closing);
    return closing;
  };
}

/**
 * Yields a whole tool element if it closes within its section. Yields only the tag if it does not, or if the tag is
 * merely mentioned in a sentence.
 */
export function* findToolElements(text: string): Generator<Range> {
  const findClosing = createClosingFinder(text);
  let sectionEnd = 0;
  for (let tag = matchAt(TOOL_TAG, text, 0); tag;) {
    const { 1: slash, 2: name, index: start } = tag;
    let end = start + tag[0].length;
    if (sectionEnd !== -1 && sectionEnd <= start) sectionEnd = text.indexOf(SECTION_START, start);
    const closing = slash || matchAt(PROSE_AFTER_TAG, text, end) ? undefined : findClosing(name.toLowerCase(), end);
    if (
      closing && (sectionEnd === -1 || closing.start < sectionEnd) && !matchAt(PROSE_BEFORE_TAG, text, closing.start)
    ) {
      end = closing.end;
    }
    yield { start, end };
    tag = matchAt(TOOL_TAG, text, end);
  }
}

export function* findWrapperTags(text: string): Generator<Range> {
  for (let match = matchAt(WRAPPER_TAG, text, 0); match;) {
    const { 0: tag, 1: name, index } = match;
    const isComponent = matchAt(COMPONENT_TAG, text, index) !== null ||
      (text[index - 1] === "<" && matchAt(COMPONENT_TAG, text, index - 1) !== null);
    // A name with few ASCII letters is ordinary text in another script, unless it has the exact shape of a closing tag.
    const isTag = !isComponent &&
      (name.replace(/[^a-z]/gi, "").length >= MIN_ASCII_LETTERS_IN_NAME || /^<\s*\/\S+-\S+>$/.test(tag));
    if (isTag) yield { start: index, end: index + tag.length };
    match = matchAt(WRAPPER_TAG, text, isTag ? index + tag.length : index + 1);
  }
}

/** Rewrites a tag as plain words, which no parser or model mistakes for the tag. */
export function quoteTag(tag: string): string {
  const [opening] = TAG_OPENING.exec(tag)!;
  const words = tag.slice(opening.length).replace(TAG_CLOSING, "").trimEnd();
  return `[quoted ${SLASH.test(opening) ? "end tag" : "tag"}: ${words}]`;
}
