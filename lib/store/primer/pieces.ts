// A document's text as the primer shows it: sanitised, and cut to whatever room there is.
import { countChars } from "../../base/cut.ts";
import { MAX_SURFACED_BYTES } from "../../base/limits.ts";
import { rangeAt } from "../../base/ranges.ts";
import { bodyOf, scanDocument, withoutComments } from "../../markdown/document.ts";
import { createFitter } from "../../markdown/fit.ts";
import { linksOf } from "../../markdown/links.ts";
import { HUB_TEXT } from "../../project/store_folder.ts";
import { cleanLine, sanitise } from "../../sanitise/sanitise.ts";
import { redactSecrets } from "../../sanitise/secrets/find.ts";
import type { Catalogue, Catalogued } from "../catalogue.ts";
import { fenceLineOf, missingFenceOf } from "../fences.ts";
import { createLinkResolver } from "../links.ts";
import { isDayFile } from "../names.ts";
import { type NoteOpening, tryEnding, tryOpening } from "../note.ts";
import { pathFromRoot, type Store } from "../store.ts";

export interface Piece {
  readonly path: string;
  /** Infinite if the file goes on past what was read. */
  readonly chars: number;
  /** At most about `maxChars`, with a marker if that cuts it. */
  fit(maxChars: number): string;
}

// A paragraph with more links than this is a table of contents.
const MAX_LINKS_IN_PROSE = 2;

/** A fence that is never closed would swallow the next piece. */
function clean(text: string): string {
  const safe = sanitise(text, { isNote: true }).text;
  const closing = missingFenceOf(safe);
  return closing ? `${safe}\n${closing}` : safe;
}

/** The end of a text, from the start of a line unless that would waste half the room. A cut fence is opened again. */
function endingOf(text: string, maxChars: number): string {
  const { blocks } = scanDocument(text, { frontMatter: false });
  const cutBlock = rangeAt(blocks, text.length - maxChars);
  const fenceChars = cutBlock?.kind === "fence" ? fenceLineOf(text, cutBlock).length + 1 : 0;
  const from = Math.max(0, text.length - maxChars + fenceChars);
  const starts = ["\n", ". ", " "].map((gap) => text.indexOf(gap, from - 1) + gap.length);
  const start = starts.find((offset) => offset >= from && offset <= from + maxChars / 2) ?? from;
  const block = rangeAt(blocks, start);
  const opening = block?.kind === "fence" && start > block.start ? `${fenceLineOf(text, block)}\n` : "";
  return opening + text.slice(start).toWellFormed().replace(/^\n+/, "");
}

function createPiece(store: Store, note: NoteOpening, label: string, body: string, readEnding?: () => string): Piece {
  const path = redactSecrets(pathFromRoot(store, note.name));
  const heading = `## ${cleanLine(`${label} (${path})`)}\n`;
  const chars = note.isWhole ? countChars(heading + body) : Infinity;
  const fitter = createFitter(body);
  let ending: string | undefined;
  return {
    path,
    chars,
    fit(maxChars) {
      if (chars <= maxChars) return heading + body;
      const marker = `[truncated; ${readEnding ? "earlier lines" : "the rest is"} in the file]`;
      const room = Math.max(0, maxChars - heading.length - marker.length - 1);
      if (!readEnding) return heading + [fitter(room).text, marker].filter(Boolean).join("\n");
      return `${heading}${marker}\n${endingOf(ending ??= readEnding(), room)}`.trimEnd();
    },
  };
}

/** `maxBytes` is how much of the file to read. A day file keeps its end, since that is where it grows. */
export function readPiece(store: Store, { name }: Catalogued, role: string, maxBytes: number): Piece | undefined {
  const note = tryOpening(store, name, maxBytes);
  if (!note) return undefined;
  const body = clean(bodyOf(note.document));
  const readEnding = (): string => {
    if (note.isWhole) return body;
    // More than is shown, so that a fence or a comment that opens further up is still seen.
    const document = tryEnding(store, name, 2 * MAX_SURFACED_BYTES) ?? note.document;
    return clean(
      endingOf(
        withoutComments(document, { start: document.frontMatter?.end ?? 0, end: document.text.length }),
        maxBytes,
      ),
    );
  };
  const label = typeof note.fields.title === "string" ? `${role}: ${note.title}` : role;
  return createPiece(store, note, label, body, isDayFile(name) ? readEnding : undefined);
}

/** What the hub says in its own words. Its lists of links are left out: the names are given anyway, and are up to date. */
export function readHubPiece(store: Store, name: string, catalogue: Catalogue, maxBytes: number): Piece | undefined {
  const note = tryOpening(store, name, maxBytes);
  if (!note) return undefined;
  const { text, blocks } = note.document;
  const resolve = createLinkResolver({ store, notes: catalogue });
  const links = Map.groupBy(linksOf(note.document), ({ start }) => rangeAt(blocks, start));
  const kept = blocks.filter((block) => {
    const own = text.slice(block.lineStart, block.end);
    const inStore = (links.get(block) ?? []).filter((link) => link.target.endsWith("/") || resolve(name, link));
    if (inStore.length === 0) return !HUB_TEXT.includes(`${own}\n`);
    const isRetired = inStore.some((link) => catalogue.get(resolve(name, link) ?? "")?.standing === "retired");
    return !isRetired && block.start === block.lineStart && inStore.length <= MAX_LINKS_IN_PROSE;
  });
  const prose = kept.filter(({ kind }, index) => kind !== "heading" || (kept[index + 1]?.kind ?? kind) !== "heading")
    .map(({ lineStart, end }) => (text[lineStart - 2] === "\n" ? "\n" : "") + text.slice(lineStart, end)).join("\n");
  const body = clean(prose);
  return body === "" ? undefined : createPiece(store, note, "About this memory", body);
}
