// CommonMark's seven kinds of HTML block. A line inside one is never a heading or a fence.
import { matchAt } from "../base/matches.ts";

export const BLANK_LINE = /^[ \t]*$/;

const BLOCK_TAGS = "address|article|aside|base|basefont|blockquote|body|caption|center|col|colgroup|dd|details|" +
  "dialog|dir|div|dl|dt|fieldset|figcaption|figure|footer|form|frame|frameset|h[1-6]|head|header|hr|html|iframe|" +
  "legend|li|link|main|menu|menuitem|nav|noframes|ol|optgroup|option|p|param|search|section|summary|table|tbody|td|" +
  "tfoot|th|thead|title|tr|track|ul";

const KINDS: readonly (readonly [opening: RegExp, closing: RegExp])[] = [
  [/<(?:script|pre|textarea|style)(?:\s|>|$)/iy, /<\/(?:script|pre|textarea|style)>/i],
  [/<!--/y, /-->/],
  [/<\?/y, /\?>/],
  [/<![a-z]/iy, />/],
  [/<!\[CDATA\[/y, /\]\]>/],
  [new RegExp(String.raw`</?(?:${BLOCK_TAGS})(?:\s|/?>|$)`, "iy"), BLANK_LINE],
];

const LONE_TAG =
  /<(?:[a-z][a-z\d-]*(?:\s+[a-z_:][\w:.-]*(?:\s*=\s*(?:[^\s"'=<>`]+|'[^']*'|"[^"]*"))?){0,64}\s*\/?|\/[a-z][a-z\d-]*\s*)>\s*$/iy;

/** If an HTML block starts at `offset`, the pattern of the line that ends it. */
export function openHtmlBlock(line: string, offset: number, interruptsParagraph: boolean): RegExp | undefined {
  const kind = KINDS.find(([opening]) => matchAt(opening, line, offset));
  if (kind) return kind[1];
  return !interruptsParagraph && matchAt(LONE_TAG, line, offset) ? BLANK_LINE : undefined;
}
