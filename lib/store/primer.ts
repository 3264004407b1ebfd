// What a new session is told of the store: the hub's outline and the newest entries.
import { join } from "node:path";
import { type Cap, measure, renderWithin } from "../context/cap.ts";
import { countChars } from "../context/cut.ts";
import { createFitter, withMarker } from "../context/fit.ts";
import { sanitise } from "../context/sanitise.ts";
import { safePath, wrap } from "../context/wrapper.ts";
import { bodyOf, scanDocument } from "../document/document.ts";
import { rangeAt } from "../document/positions.ts";
import { HUB } from "../project/store_folder.ts";
import { newestEntries } from "./entries.ts";
import { fenceLineOf, missingFenceOf } from "./fences.ts";
import { type Note, tryNote } from "./note.ts";
import { showNote, type Store } from "./store.ts";

export interface Primer {
  /** Empty if the cap has no room for it. */
  readonly text: string;
  readonly entries: readonly string[];
  /** The files that lost text. */
  readonly cut: readonly string[];
}

interface Piece {
  readonly path: string;
  readonly chars: number;
  /** At most `maxChars`, and then a marker. */
  fit(maxChars: number): string;
}

const HOW_TO = "Search this memory with `soul lookup WORDS`, and add to it with `soul journal --title TITLE TEXT`.";
const SEPARATOR = "\n\n";
const HUB_SHARE = 1 / 3;
const DAY_FILE = /(?:^|\/)\d{4}-?\d\d-?\d\d\.\w+$/;

/** A fence that is never closed would swallow the next entry. */
function clean(text: string): string {
  const safe = sanitise(text, { keepCode: true }).text;
  const closing = missingFenceOf(safe);
  return closing ? `${safe}\n${closing}` : safe;
}

function outlineOf({ document: { text, blocks } }: Note, maxChars: number): string {
  let outline = "";
  for (const { kind, level, title, lineStart, start, end } of blocks) {
    const own = text.slice(lineStart, end);
    if (kind === "heading") outline += `\n\n${"#".repeat(level)} ${title}`;
    else if (kind === "paragraph" && (start > lineStart || /\]\(|\[\[/.test(own))) outline += `\n${own}`;
    // Cut by section, a huge hub would show only its first sections anyway.
    if (outline.length > 16 * maxChars) break;
  }
  return outline;
}

/** The end of a text, from the start of a line unless that would waste half the room. A cut fence is opened again. */
function endingOf(text: string, maxChars: number): string {
  const from = Math.max(0, text.length - maxChars);
  const starts = ["\n", ". ", " "].map((gap) => text.indexOf(gap, from - 1) + gap.length);
  const start = starts.find((offset) => offset >= from && offset <= from + maxChars / 2) ?? from;
  const block = rangeAt(scanDocument(text, { frontMatter: false }).blocks, start);
  const opening = block?.kind === "fence" && start > block.start ? `${fenceLineOf(text, block)}\n` : "";
  return opening + text.slice(start).toWellFormed().replace(/^\n+/, "");
}

function pieceOf(store: Store, name: string, heading: string, body: string): Piece {
  const path = showNote(store, name);
  const whole = heading + body;
  const chars = countChars(whole);
  const fitter = createFitter(whole);
  return {
    path,
    chars,
    fit(maxChars) {
      if (chars <= maxChars || !DAY_FILE.test(name)) return withMarker(fitter(maxChars), safePath(path));
      // A day file grows at its end, so that is the part to keep.
      const ending = endingOf(body, Math.max(0, maxChars - heading.length));
      return `${heading}[truncated; earlier lines in ${safePath(path)}]\n${ending}`.trimEnd();
    },
  };
}

function entryPiece(store: Store, note: Note): Piece {
  const title = typeof note.fields.title === "string" ? `${note.title} ` : "";
  const heading = clean(`## ${title}(${note.name})`.replace(/\s+/g, " "));
  return pieceOf(store, note.name, `${heading}\n`, clean(bodyOf(note.document)));
}

/** The newest entry is always there, cut if it must be; older ones come whole or not at all. */
export function composePrimer(
  store: Store,
  maxChars: number,
  cap: Cap,
  touched: (path: string) => void = () => {},
): Primer {
  touched(join(store.folder, HUB));
  const hubNote = tryNote(store, HUB);
  const hub = pieceOf(store, HUB, "", hubNote ? clean(outlineOf(hubNote, maxChars)) : "");
  const source = newestEntries(store, touched);
  const read: Piece[] = [];
  const entryAt = (index: number): Piece | undefined => {
    while (read.length <= index) {
      const { value: note } = source.next();
      if (!note) return undefined;
      if (bodyOf(note.document).trim() !== "") read.push(entryPiece(store, note));
    }
    return read[index];
  };

  const primer = renderWithin(cap, maxChars, (budget): Primer => {
    const shares = new Map<Piece, number>();
    const newest = entryAt(0);
    const hubReserve = Math.min(
      hub.chars,
      Math.floor(budget * HUB_SHARE),
      Math.max(Math.floor(budget / 10), budget - (newest?.chars ?? 0) - SEPARATOR.length),
    );
    let room = budget - hubReserve;
    for (
      let entry = newest;
      entry && (entry === newest || entry.chars + SEPARATOR.length <= room);
      entry = entryAt(shares.size)
    ) {
      shares.set(entry, Math.max(0, Math.min(entry.chars, room - SEPARATOR.length)));
      room -= shares.get(entry)! + SEPARATOR.length;
      if (room <= 0) break;
    }
    const entries = [...shares.keys()].map(({ path }) => path);
    const all: [Piece, number][] = [[hub, hubReserve + Math.max(0, room)], ...shares];
    // Once more as a whole, since two harmless pieces can meet to form a tag.
    const body = sanitise(
      all.map(([piece, share]) => piece.fit(share)).filter(Boolean).join(SEPARATOR),
      { keepCode: true },
    ).text;
    return {
      text: body === "" ? HOW_TO : `${wrap("journal", safePath(store.shown), body)}\n${HOW_TO}`,
      entries,
      cut: all.filter(([{ chars }, share]) => chars > share).map(([{ path }]) => path),
    };
  });
  return maxChars > 0 && measure(primer.text, cap) <= cap.size ? primer : { text: "", entries: [], cut: primer.cut };
}
