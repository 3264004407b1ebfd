// What a new session is told of the store: the hub's outline and the newest entries.
import { join } from "node:path";
import { type Cap, measure, renderWithin } from "../base/cap.ts";
import { countChars } from "../base/cut.ts";
import { type Deadline, NO_DEADLINE } from "../base/deadline.ts";
import { MAX_SURFACED_BYTES } from "../base/limits.ts";
import { rangeAt } from "../base/ranges.ts";
import { bodyOf, scanDocument, withoutComments } from "../markdown/document.ts";
import { createFitter, withMarker } from "../markdown/fit.ts";
import { HUB } from "../project/store_folder.ts";
import { sanitise } from "../sanitise/sanitise.ts";
import { redactSecrets } from "../sanitise/secrets/find.ts";
import { safePath, wrap } from "../sanitise/wrapper.ts";
import { newestEntries } from "./entries.ts";
import { fenceLineOf, missingFenceOf } from "./fences.ts";
import { type Note, type NoteOpening, tryEnding, tryOpening } from "./note.ts";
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

export interface PrimerOptions {
  readonly deadline?: Deadline;
  /** Hears of each folder and file that is looked at. */
  readonly touched?: (path: string) => void;
}

// Sanitising shortens a text, so more is read than could be shown.
const READ_BYTES_PER_CHAR = 16;
const MIN_READ_BYTES = 64 * 1024;
const MAX_PRIMER_BYTES = MAX_SURFACED_BYTES / 2;
const HOW_TO = "Search this memory with `soul lookup WORDS`, and add to it with `soul journal --title TITLE TEXT`.";
const SEPARATOR = "\n\n";
const HUB_SHARE = 1 / 3;
const DAY_FILE = /(?:^|\/)\d{4}-?\d\d-?\d\d\.\w+$/;

/** A fence that is never closed would swallow the next entry. */
function clean(text: string): string {
  const safe = sanitise(text, { isNote: true }).text;
  const closing = missingFenceOf(safe);
  return closing ? `${safe}\n${closing}` : safe;
}

function outlineOf({ document: { text, blocks } }: Note): string {
  let outline = "";
  for (const { kind, level, title, lineStart, start, end } of blocks) {
    const own = text.slice(lineStart, end);
    if (kind === "heading") outline += `\n\n${"#".repeat(level)} ${title}`;
    else if (kind === "paragraph" && (start > lineStart || /\]\(|\[\[/.test(own))) outline += `\n${own}`;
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

/** `readEnding` gives the end of a day file, which is the part to keep because that is where it grows. */
function pieceOf(
  store: Store,
  note: NoteOpening | undefined,
  heading: string,
  body: string,
  readEnding?: () => string,
): Piece {
  const path = redactSecrets(showNote(store, note?.name ?? HUB));
  const whole = heading + body;
  const isWhole = note?.isWhole ?? true;
  const chars = isWhole ? countChars(whole) : Infinity;
  const fitter = createFitter(whole);
  let ending: string | undefined;
  return {
    path,
    chars,
    fit(maxChars) {
      if (chars > maxChars && readEnding) {
        const kept = endingOf(ending ??= isWhole ? body : readEnding(), Math.max(0, maxChars - heading.length));
        return `${heading}[truncated; earlier lines in ${safePath(path)}]\n${kept}`.trimEnd();
      }
      const { text, cut } = fitter(maxChars);
      return withMarker({ text, cut: isWhole || cut.length > 0 ? cut : ["the end"] }, safePath(path));
    },
  };
}

function entryPiece(store: Store, note: NoteOpening, maxBytes: number): Piece {
  const title = typeof note.fields.title === "string" ? `${note.title} ` : "";
  const heading = clean(`## ${title}(${note.name})`.replace(/\s+/g, " "));
  const readEnding = (): string => {
    // More than is shown, so that a fence or a comment that opens further up is still seen.
    const document = tryEnding(store, note.name, 2 * MAX_SURFACED_BYTES) ?? note.document;
    const body = withoutComments(document, { start: document.frontMatter?.end ?? 0, end: document.text.length });
    return clean(endingOf(body, maxBytes));
  };
  return pieceOf(
    store,
    note,
    `${heading}\n`,
    clean(bodyOf(note.document)),
    DAY_FILE.test(note.name) ? readEnding : undefined,
  );
}

/** The newest entry is always there, cut if it must be; older ones come whole or not at all. */
export function composePrimer(
  store: Store,
  maxChars: number,
  cap: Cap,
  { deadline = NO_DEADLINE, touched = () => {} }: PrimerOptions = {},
): Primer {
  const mostChars = Math.min(maxChars, cap.size, MAX_PRIMER_BYTES);
  const maxBytes = Math.min(Math.max(READ_BYTES_PER_CHAR * mostChars, MIN_READ_BYTES), MAX_PRIMER_BYTES);
  touched(join(store.folder, HUB));
  const hubNote = tryOpening(store, HUB, maxBytes);
  const hub = pieceOf(store, hubNote, "", hubNote ? clean(outlineOf(hubNote)) : "");
  const source = newestEntries(store, { maxBytes, deadline, touched });
  const read: Piece[] = [];
  const entryAt = (index: number): Piece | undefined => {
    while (read.length <= index) {
      const { value: note } = source.next();
      if (!note) return undefined;
      if (!note.isWhole || bodyOf(note.document).trim() !== "") read.push(entryPiece(store, note, maxBytes));
    }
    return read[index];
  };

  const primer = renderWithin(cap, mostChars, (budget): Primer => {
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
      { isNote: true, isJoined: true },
    ).text;
    return {
      text: body === "" ? HOW_TO : `${wrap("journal", body, safePath(store.shown))}\n${HOW_TO}`,
      entries,
      cut: all.filter(([{ chars }, share]) => chars > share).map(([{ path }]) => path),
    };
  });
  return maxChars > 0 && measure(primer.text, cap) <= cap.size ? primer : { text: "", entries: [], cut: primer.cut };
}
