// Splits a document at its headings, adding no word of its own.
import { scanDocument } from "../../document/document.ts";
import type { Link } from "../../document/links.ts";
import { entryExists } from "../../project/root.ts";
import { type Change, landingOf, readForChange } from "../change.ts";
import { anchorKey, anchorsOf, createLinkResolver, placeOf } from "../doctor/links.ts";
import type { Survey } from "../doctor/survey.ts";
import { lineEndOf, setFields } from "../front_matter.ts";
import { linkTo } from "../hub.ts";
import { parseNote } from "../note.ts";
import { slugOf } from "../plan_entry.ts";
import { MARKDOWN } from "../store.ts";
import { relink } from "./relink.ts";

const DEFINITION = /^ {0,3}(\[[^\][\n]+\]):.*$/gm;
// Status says whether the whole document is in force, and short sections are not what makes it long.
const MIN_MOVED_CHARS = 200;

/** The original keeps each heading, with a link to its part, so that links to those headings still work. */
export function planSplit(survey: Survey, name: string): Change[] {
  const { store, notes } = survey;
  const before = readForChange(store, name) ?? "";
  const document = scanDocument(before);
  const { text } = document;
  const outer = document.blocks.filter(({ level, start, lineStart }) => level > 0 && start === lineStart);
  const level = [1, 2, 3].find((rank) => outer.filter((heading) => heading.level === rank).length > 1);
  const headings = outer.filter((heading) => heading.level <= (level ?? 0));
  const folder = name.replace(MARKDOWN, "");
  const taken = new Set<string>();
  const parts = headings.flatMap((heading, index) => {
    const end = headings[index + 1]?.lineStart ?? text.length;
    if (heading.level !== level || end - heading.end < MIN_MOVED_CHARS) return [];
    const stem = `${folder}/${slugOf(heading.title).replace(/^[\d-]+/, "") || "part"}`;
    let part = `${stem}.md`;
    for (let count = 2; taken.has(part) || entryExists(landingOf(store, part)); count++) part = `${stem}-${count}.md`;
    taken.add(part);
    return [{ part, heading, end, own: text.slice(heading.lineStart, end) }];
  });
  if (parts.length < 2) return [];

  const resolve = createLinkResolver(survey);
  const homes = new Map(
    parts.toReversed().flatMap(({ part, own }) => anchorsOf(scanDocument(own)).map((key) => [key, part])),
  );
  const movedTo = (from: string, link: Link): string | undefined =>
    link.anchor !== "" && resolve(from, link) === name ? homes.get(anchorKey(link.anchor)) : undefined;
  const definitions = [...text.matchAll(DEFINITION)];
  const withDefinitions = (own: string): string => {
    const needed = definitions.filter(([line, label]) =>
      !own.includes(line) && own.toLowerCase().includes(label.toLowerCase())
    );
    return `${[own.trimEnd(), ...needed.length > 0 ? [needed.map(([line]) => line).join("\n")] : []].join("\n\n")}\n`;
  };

  const { tags, fields } = parseNote(name, document);
  const created = parts.map(({ part, own }): Change => {
    const moved = relink(
      withDefinitions(own),
      part,
      (link) =>
        movedTo(name, link) ??
          (link.target === ""
            ? name
            : link.kind === "wiki" || link.target[0] === "/"
            ? undefined
            : placeOf(store, name, link.target)),
    );
    const inherited = { tags: tags.length > 0 ? tags : undefined, status: fields.status };
    return { name: part, before: null, text: setFields(moved, inherited, part).replaceAll("\n", lineEndOf(before)) };
  });
  const rest = parts.reduceRight((kept, { part, heading, end }) => {
    const link = linkTo(part.slice(name.lastIndexOf("/") + 1), heading.title);
    return `${kept.slice(0, heading.end)}\n\n${link}\n\n${kept.slice(end)}`;
  }, text);
  const index = relink(withDefinitions(rest), name, (link) => movedTo(name, link)).replaceAll("\n", lineEndOf(before));
  const inbound = [...notes.values()].filter((note) =>
    note.name !== name && note.links.some((link) => movedTo(note.name, link))
  )
    .map(({ name: other }): Change => {
      const held = readForChange(store, other)!;
      return { name: other, before: held, text: relink(held, other, (link) => movedTo(other, link)) };
    });
  return [...created, { name, before, text: index }, ...inbound];
}
