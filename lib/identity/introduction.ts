// What an identity says about the agent: its name and its role. An identity is any Markdown, so this reads the usual
// shapes: a list of fields such as "- **Name:** Wren", a table of them, headings, front matter, and "You are Wren".
import { TEMPLATE_TEXT } from "../../patterns/template.ts";
import { ignoreInputErrors } from "../base/errors.ts";
import { MAX_DOCUMENT_BYTES } from "../base/limits.ts";
import { indexLines } from "../base/ranges.ts";
import { decodeText } from "../base/text.ts";
import { type Document, findUnder, scanDocument, withoutComments } from "../markdown/document.ts";
import { type Location, readRequired } from "../project/location.ts";
import { MAX_NAME_CHARS } from "../project/settings_schema.ts";
import { scrub } from "../sanitise/sanitise.ts";

interface Field {
  /** In lower case. */
  readonly label: string;
  /** Empty if the field is still unfilled. */
  readonly value: string;
  /** Where the paragraph or heading that holds the field starts, and how many lines further down the field is. */
  readonly blockStart: number;
  readonly lineInBlock: number;
}

export interface StatedName {
  readonly name: string;
  readonly line: number;
}

const FIELD =
  /^[^\p{L}\n]{0,16}(\p{L}[\p{L} ]{0,30}?)[*_ ]{0,4}(?::(?:[*_]{1,2}(?!\S)|(?!\S))|：[*_]{0,2}|\||(?<=[*_] )[—–-] )(.*)/u;
const NAME_LABEL =
  /^(?:(?:my|your|agent|display|full|canonical) )?name$|^(?:名字|名称|姓名|名前|이름|nombre|nome|nom|имя)$/;
/** The labels of the fields that can describe the agent, best first. OpenClaw's template has Creature and Vibe. */
const ROLE_LABELS = [
  /^(?:\w+ )?role$|^(?:角色|役割)$/,
  /^(?:description|purpose|mission)$/,
  /^(?:creature|type|tagline|theme)$/,
  /^vibe$/,
];
const INTRODUCTION =
  /(?<=^|[.!] )(?:You are|You're|I am|I'm|(?:My|Your) name is) [*_]{0,2}(\p{Lu}[\p{L}\d'-]{0,40}(?: \p{Lu}[\p{L}\d'-]{0,40}){0,4})[*_]{0,2}(?=[,.!。]| ?[—–(]|$)/mu;
/** What follows a name: a remark, an alias or a title. */
const AFTER_NAME = /[(（,，;|]| [—–/-] |—|\. (?<!\b\w{1,3}\. )/;
const UNFILLED = /^(?:[(（[<].*[)）\]>]|[^\p{L}\p{N}]*|n\/a|none|unknown)$/iu;

/** A value without its emphasis or table border, or nothing if the value is a template's placeholder. */
function cleanValue(written: string): string {
  const value = written.replace(/\*+|`|(?<![\p{L}\d_])_+|_(?![\p{L}\d_])|\|\s?$/gu, "").trim();
  return UNFILLED.test(value) || value.search(TEMPLATE_TEXT) !== -1 ? "" : value;
}

function* fieldsIn(text: string, blockStart: number): Generator<Field> {
  const lines = text.split("\n");
  for (const [lineInBlock, line] of lines.entries()) {
    const [, label, opening] = FIELD.exec(line) ?? [];
    // A table's header row names its columns, and is not a field.
    if (label === undefined || /^[ |:]*-[ :-]*\|/.test(lines[lineInBlock + 1] ?? "")) continue;
    // A value may start on the next line, or wrap onto indented lines.
    let value = opening;
    for (let next = lineInBlock + 1; next < lines.length && !FIELD.test(lines[next]); next++) {
      if (value.length > 1 && !/^\s/.test(lines[next])) break;
      value += ` ${lines[next].trim()}`;
    }
    yield { label: label.toLowerCase(), value: cleanValue(value), blockStart, lineInBlock };
  }
}

/** The paragraphs and list items, without comments. Examples in code blocks say nothing about the agent. */
function paragraphsOf(document: Document): { text: string; start: number }[] {
  return document.blocks.filter(({ kind }) => kind === "paragraph")
    .map((block) => ({ text: withoutComments(document, block).trim(), start: block.start }));
}

function fieldsOf(document: Document): Field[] {
  return paragraphsOf(document).flatMap(({ text, start }) => [...fieldsIn(text, start)]);
}

/** Every place that may state the name, the most explicit first. */
function* nameCandidates(document: Document): Generator<Omit<Field, "label">> {
  const hasNameLabel = ({ label }: Field): boolean => NAME_LABEL.test(label);
  const paragraphs = paragraphsOf(document);
  // Only the first such field counts. A later one usually names the agent's user or a colleague.
  const field = fieldsOf(document).find(hasNameLabel);
  if (field) yield field;
  const section = findUnder(
    document,
    (title) => NAME_LABEL.test(title.replace(/[^\p{L} ]/gu, "").trim().toLowerCase()),
  );
  const under = section && paragraphs.find(({ start }) => start >= section.start && start < section.end);
  for (const { text, start } of paragraphs) {
    const match = INTRODUCTION.exec(text);
    const lineInBlock = match ? text.slice(0, match.index).split("\n").length - 1 : 0;
    if (match) yield { value: match[1], blockStart: start, lineInBlock };
    else if (start === under?.start) yield { value: cleanValue(text.split("\n")[0]), blockStart: start, lineInBlock };
  }
  const { frontMatter, text } = document;
  if (frontMatter) {
    yield* [...fieldsIn(text.slice(frontMatter.start, frontMatter.end), frontMatter.start)].filter(hasNameLabel);
  }
}

/** The name that an identity file gives the agent. Undefined if the file cannot be read or gives no usable name. */
export function readStatedName(identity: Location): StatedName | undefined {
  const document = ignoreInputErrors(() => scanDocument(decodeText(readRequired(identity, MAX_DOCUMENT_BYTES))));
  if (!document) return undefined;
  for (const { value, blockStart, lineInBlock } of nameCandidates(document)) {
    const [written] = value.split(AFTER_NAME, 1);
    if ([...written].length > MAX_NAME_CHARS) continue;
    // Quotation marks, emoji and a full stop around a name are not part of it.
    const name = written.replace(/^[^\p{L}\p{N}]+|(?:[^\p{L}\p{N}\p{M}+#]|\ufe0f)+$/gu, "").replace(/\s+/g, " ");
    // The name goes into the settings and onto a public card, so it may hold no secret or hidden text.
    if (name === "" || scrub(value) !== value) continue;
    return { name, line: indexLines(document.text).lineAt(blockStart) + lineInBlock };
  }
}

/** What the agent is for: the Role section, else a field that describes the agent, else the first paragraph of prose. */
export function findRole(document: Document): string | undefined {
  const section = findUnder(document, (title) => /^\W*role\W*$/i.test(title));
  const fields = fieldsOf(document);
  const described = ROLE_LABELS.map((pattern) =>
    fields.find(({ label, value }) => value && pattern.test(label))?.value
  );
  // A sentence with a colon also looks like a field, but has more words before the colon than a label has.
  const labelled = fields.filter(({ label, lineInBlock }) => lineInBlock === 0 && label.split(" ").length <= 2);
  const fieldStarts = new Set(labelled.map(({ blockStart }) => blockStart));
  // In an identity that is only a template, the paragraphs around the unfilled fields are the template's own notes.
  const isTemplate = fields.length > 1 && fields.every(({ value }) => value === "");
  const prose = paragraphsOf(document).find(({ text, start }) =>
    !isTemplate && !fieldStarts.has(start) && !text.startsWith("|") && cleanValue(text) !== ""
  );
  return [section && withoutComments(document, section).trim(), ...described, prose?.text].find(Boolean);
}
