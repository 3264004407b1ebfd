// Adds our entries to a JSON file, or takes them out, and leaves everyone else's.
import { getNodeValue, type Node } from "jsonc-parser";
import { SoulError } from "../../base/errors.ts";
import { indexLines } from "../../base/ranges.ts";
import { appendChild, parseJsonTree, propertyOf, removeChild } from "./json_edit.ts";

export function expectType(
  node: Node | undefined,
  type: "object" | "array",
  name: string,
  text: string,
  path: string,
): void {
  if (node === undefined || node.type === type) return;
  const line = indexLines(text).lineAt(node.offset);
  throw new SoulError("input", `${name} is not a JSON ${type}, so the file was left as it is`, { path, line });
}

/** Starts from an empty object if there is no text, and gives undefined if an empty object is all that is left. */
export function editJson(source: string, edit: (text: string) => string): string | undefined {
  const text = edit(source.trim() === "" ? "{}\n" : source);
  return /^\s*\{\s*\}\s*$/.test(text) ? undefined : text;
}

function nodeAt(text: string, path: string, keys: readonly string[]): Node | undefined {
  return keys.reduce<Node | undefined>((node, key, depth) => {
    expectType(node, "object", depth === 0 ? "the top level" : `"${keys[depth - 1]}"`, text, path);
    return propertyOf(node, key);
  }, parseJsonTree(text, path));
}

/** Sets a property that is not there, making the objects above it. */
function addProperty(text: string, path: string, keys: readonly string[], value: unknown): string {
  const [above, key] = [keys.slice(0, -1), keys.at(-1)!];
  const parent = nodeAt(text, path, above);
  return parent ? appendChild(text, parent, value, key) : addProperty(text, path, above, { [key]: value });
}

/** Adds an item to a list, making the list if need be. */
export function addItem(text: string, path: string, keys: readonly string[], item: unknown): string {
  const list = nodeAt(text, path, keys);
  expectType(list, "array", `"${keys.join(".")}"`, text, path);
  return list ? appendChild(text, list, item) : addProperty(text, path, keys, [item]);
}

export function isOnlyChild(text: string, value: Node): boolean {
  const child = value.parent!.type === "property" ? value.parent! : value;
  const { offset, length } = child.parent!;
  return /^[\s,]*$/.test(
    text.slice(offset + 1, child.offset) + text.slice(child.offset + child.length, offset + length - 1),
  );
}

/** Removes a value, and each container above it that held nothing else, not even a comment. */
export function removePruning(text: string, value: Node): string {
  const container = value.parent!.type === "property" ? value.parent!.parent! : value.parent!;
  return container.parent && isOnlyChild(text, value) ? removePruning(text, container) : removeChild(text, value);
}

export function syncListItems(
  source: string,
  path: string,
  keys: readonly string[],
  items: readonly string[],
  isWanted: boolean,
): string | undefined {
  return editJson(source, (start) =>
    items.reduce((text, item) => {
      const found = nodeAt(text, path, keys)?.children?.find(({ value }) => value === item);
      return isWanted ? (found ? text : addItem(text, path, keys, item)) : found ? removePruning(text, found) : text;
    }, start));
}

/** Adds or removes a property. If the user has changed its value, the property is left alone. */
export function syncProperty(
  source: string,
  path: string,
  keys: readonly string[],
  value: unknown,
  isWanted: boolean,
): string | undefined {
  return editJson(source, (text) => {
    const found = nodeAt(text, path, keys);
    if (!found) return isWanted ? addProperty(text, path, keys, value) : text;
    return !isWanted && JSON.stringify(getNodeValue(found)) === JSON.stringify(value)
      ? removePruning(text, found)
      : text;
  });
}
