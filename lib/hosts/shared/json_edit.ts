// Edits that touch nothing but their own text. jsonc-parser's own `modify` reformats its neighbours, and takes
// adjacent comments with it when it removes a value.
import { createScanner, type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { SoulError } from "../../base/errors.ts";
import { indexLines } from "../../base/ranges.ts";

const endOf = ({ offset, length }: Node): number => offset + length;

/** Comments and trailing commas are allowed. Throws an error that names the line of the first fault. */
export function parseJsonTree(text: string, path: string): Node {
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true });
  if (tree && errors.length === 0) return tree;
  const [{ error, offset }] = errors;
  const fault = printParseErrorCode(error).replace(/\B[A-Z]/g, " $&").toLowerCase();
  throw new SoulError("input", `is not valid JSON (${fault}), so it was left as it is`, {
    path,
    line: indexLines(text).lineAt(offset),
  });
}

/** If a key is repeated, this returns its last value, as JSON.parse and therefore the host do. */
export function propertyOf(object: Node | undefined, key: string): Node | undefined {
  if (object?.type !== "object") return undefined;
  return object.children!.findLast(({ children }) => children![0].value === key)?.children?.[1];
}

function commaAfter(text: string, node: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  return text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined;
}

/** Adds a last item to an array, or with `key` a last property to an object, in the file's own layout. */
export function appendChild(text: string, parent: Node, value: unknown, key?: string): string {
  const newline = text.includes("\r\n") ? "\r\n" : "\n";
  const unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const outer = /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", parent.offset) + 1))![0];
  const closing = endOf(parent) - 1;
  const inner = text.slice(parent.offset + 1, closing);
  const last = parent.children!.at(-1);
  const isOneLine = last !== undefined && !inner.includes("\n");
  const json = `${key === undefined ? "" : `"${key}": `}${JSON.stringify(value, null, isOneLine ? "" : unit)}`;
  const added = isOneLine ? ` ${json}` : `\n${json}`.replaceAll("\n", newline + outer + unit);

  const at = parent.offset + 1 + inner.trimEnd().length;
  const needsComma = last !== undefined && commaAfter(text, last) === undefined;
  const before = needsComma ? `${text.slice(0, endOf(last))},${text.slice(endOf(last), at)}` : text.slice(0, at);
  const after = isOneLine || inner.includes("\n") ? text.slice(at) : newline + outer + text.slice(closing);
  return before + added + (last && !needsComma ? "," : "") + after;
}

/** Removes an array's item or an object's property, given its value, with one comma and the space before it. */
export function removeChild(text: string, value: Node): string {
  const node = value.parent!.type === "property" ? value.parent! : value;
  const siblings = node.parent!.children!;
  const previous: Node | undefined = siblings[siblings.indexOf(node) - 1];
  const comma = commaAfter(text, node) ?? (previous && commaAfter(text, previous));
  // The comma is replaced with a marker and removed at the end, so that offsets stay valid.
  const marked = comma === undefined ? text : `${text.slice(0, comma)}\0${text.slice(comma + 1)}`;
  const before = marked.slice(0, node.offset);
  const after = marked.slice(endOf(node));
  // The line break before the node has to stay if it ends a line comment.
  const endsLine = /^\0?[ \t]*\r?\n/.test(after) || !/\/\/[^\n]*\s*$/.test(before.slice(-4096));
  return ((endsLine ? before.trimEnd() : before) + after).replace("\0", "");
}
