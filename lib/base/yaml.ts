import { type Event, EVENT_ID, getScalarValue, parseEvents, SCALAR_STYLE, YAMLException } from "js-yaml";
import { SoulError } from "./errors.ts";
import { formatLimit, MAX_YAML_BYTES, MAX_YAML_DEPTH } from "./limits.ts";

export type KeyPath = readonly (string | number)[];

export interface Yaml {
  /** Every scalar is a string or null. The schema converts it later, so a version such as `1.0` does not become 1. */
  readonly value: unknown;
  /** The line of a key or item, or of its nearest ancestor that exists. */
  readonly lineOf: (path: KeyPath) => number;
}

export interface YamlOptions {
  /** Names the file in errors. */
  readonly path?: string;
  /** For another tool's file: the top-level keys that soul reads. A repeated key is an error only within these. */
  readonly ownKeys?: readonly string[];
}

interface PositionedValue {
  readonly value: unknown;
  readonly offset: number;
  readonly children?: ReadonlyMap<string | number, PositionedValue>;
}

interface YamlNode extends PositionedValue {
  /** Both are measured with aliases expanded. */
  readonly size: number;
  readonly height: number;
}

const NULL = /^(?:|~|null|Null|NULL)$/;
// The parser rejects these characters without giving a position. They are replaced with U+0085, a control character
// that the parser accepts, so that the schema can reject the value and name its key.
const UNPRINTABLE = /[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]/g;

/**
 * Parses one YAML (or JSON) document, keeping the line of every key. Throws on bad syntax, a repeated key, and text
 * that passes the size or depth limit, before or after its aliases are expanded.
 */
export function parseYaml(text: string, { path, ownKeys }: YamlOptions = {}): Yaml {
  const source = text.replace(UNPRINTABLE, "\x85");
  const lineAt = (offset: number): number => source.slice(0, Math.max(0, offset)).split(/\r\n?|\n/).length;
  const fail = (reason: string, offset: number): never => {
    throw new SoulError("input", reason, { path, line: lineAt(offset) });
  };
  if (Buffer.byteLength(text) > MAX_YAML_BYTES) fail(`YAML is over the limit of ${formatLimit(MAX_YAML_BYTES)}`, 0);

  let events: Event[];
  try {
    // Twice the limit guards the parser's stack; the exact limit is checked below, where aliases count too.
    events = parseEvents(source, { maxDepth: 2 * MAX_YAML_DEPTH });
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    const reason = error.reason.includes("maxDepth") ? `nested deeper than ${MAX_YAML_DEPTH} levels` : error.reason;
    return fail(`invalid YAML: ${reason}`, error.mark?.position ?? 0);
  }

  const anchors = new Map<string, YamlNode>();
  let next = 0;

  function readCollection(isMapping: boolean, offset: number, topKey?: string): YamlNode {
    const children = new Map<string | number, PositionedValue>();
    const merged: PositionedValue[] = [];
    let size = 1;
    let height = 0;
    while (events[next].type !== EVENT_ID.POP) {
      const key = isMapping ? readNode(topKey) : undefined;
      const name = key ? String(typeof key.value === "string" ? key.value : "") : children.size;
      const child = readNode(topKey ?? String(name));
      const place = (key ?? child).offset;
      size += child.size + (key?.size ?? 0);
      height = Math.max(height, child.height);
      if (size > MAX_YAML_BYTES) fail(`aliases expand past the limit of ${formatLimit(MAX_YAML_BYTES)}`, place);
      if (children.has(name) && (ownKeys?.includes(topKey ?? String(name)) ?? true)) {
        fail(`key "${name}" is repeated: keep one of the two`, place);
      }
      if (name === "<<" && child.children) {
        merged.push(...(Array.isArray(child.value) ? child.children!.values() : [child]));
      } else children.set(name, { value: child.value, offset: place, children: child.children });
    }
    next++;
    if (height >= MAX_YAML_DEPTH) fail(`invalid YAML: nested deeper than ${MAX_YAML_DEPTH} levels`, offset);
    for (const source of merged) {
      source.children?.forEach((child, name) => children.has(name) || children.set(name, child));
    }
    const entries: [string | number, unknown][] = [];
    children.forEach((child, name) => entries.push([name, child.value]));
    const value = isMapping ? Object.fromEntries(entries) : entries.map((entry) => entry[1]);
    return { value, offset, size, height: height + 1, children };
  }

  function readNode(topKey?: string): YamlNode {
    const event = events[next++];
    if (event.type === EVENT_ID.DOCUMENT || event.type === EVENT_ID.POP) throw new Error("YAML events out of order");
    const anchor = source.slice(event.anchorStart, event.anchorEnd);
    if (event.type === EVENT_ID.ALIAS) {
      return anchors.get(anchor) ?? fail(`invalid YAML: alias "${anchor}" has no anchor before it`, event.anchorStart);
    }
    let node: YamlNode;
    if (event.type === EVENT_ID.SCALAR) {
      const value = getScalarValue(source, event);
      const isNull = event.style === SCALAR_STYLE.PLAIN && NULL.test(value);
      node = { value: isNull ? null : value, offset: event.valueStart, size: value.length, height: 0 };
    } else node = readCollection(event.type === EVENT_ID.MAPPING, event.start, topKey);
    if (anchor !== "") anchors.set(anchor, node);
    return node;
  }

  let top: YamlNode | undefined;
  while (next < events.length) {
    next++;
    const document = readNode();
    next++;
    if (document.value === null) continue;
    if (top) fail("a second YAML document starts here: remove the --- above it", document.offset);
    top = document;
  }

  return {
    value: top?.value ?? null,
    lineOf(keys: KeyPath): number {
      let node: PositionedValue | undefined = top;
      for (const key of keys) node = node?.children?.get(key) ?? node;
      return lineAt(node?.offset ?? 0);
    },
  };
}
