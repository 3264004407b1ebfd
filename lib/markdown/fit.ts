import { countChars, openingOf } from "../base/cut.ts";
import { abbreviate } from "../base/printable.ts";
import { rangeAt } from "../base/ranges.ts";
import { scanDocument } from "./document.ts";

export interface Fitted {
  readonly text: string;
  /** The titles of the sections that lost text, in order. Empty if all of it fits. */
  readonly cut: readonly string[];
}

/** Cuts one text to a budget. It can be called with many budgets, and parses the text only once. */
export type Fitter = (maxChars: number) => Fitted;

interface Part {
  readonly title: string;
  readonly start: number;
  readonly text: string;
  readonly chars: number;
  /** Where its heading ends. */
  readonly floor: number;
}

const OPENING_TITLE = "the opening";
const SEPARATOR = "\n\n";
// A shorter excerpt of a section is useless, so the section is left out and the marker names it.
const MIN_BODY_CHARS = 24;
const MAX_NAMED_SECTIONS = 8;

/**
 * Divides `room` among parts. Each gets its `least`, and the rest is shared equally, with no part getting over its
 * `most`.
 */
export function shareOut(room: number, needs: readonly { readonly least: number; readonly most: number }[]): number[] {
  const shares = needs.map(({ least }) => least);
  let spare = room - shares.reduce((sum, share) => sum + share, 0);
  const order = needs.map(({ least, most }, index) => ({ index, wants: most - least })).sort((a, b) =>
    a.wants - b.wants
  );
  order.forEach(({ index, wants }, rank) => {
    const extra = Math.min(wants, Math.floor(spare / (order.length - rank)));
    shares[index] += extra;
    spare -= extra;
  });
  return shares;
}

/** Cuts by section, so that each keeps its opening. The text is divided only if some budget is too small for it. */
export function createFitter(text: string): Fitter {
  const total = countChars(text);
  let divided: ReturnType<typeof divide> | undefined;

  function divide() {
    const { sections, blocks } = scanDocument(text, { frontMatter: false });
    const opening = { title: OPENING_TITLE, start: 0, bodyStart: 0, end: sections[0]?.start ?? text.length };
    const parts = [opening, ...sections].map(({ title, start, bodyStart, end }): Part => {
      const own = text.slice(start, end).trimEnd();
      return { title, start, text: own, chars: countChars(own), floor: bodyStart - start };
    }).filter(({ chars }) => chars > 0);
    return { parts, fences: blocks.filter(({ kind }) => kind === "fence") };
  }

  return (maxChars) => {
    if (total <= maxChars) return { text, cut: [] };
    const { parts, fences } = divided ??= divide();
    const needs: { least: number; most: number }[] = [];
    let room = maxChars + SEPARATOR.length;
    let reserved = 0;
    for (const { chars, floor } of parts) {
      const least = Math.min(chars, floor + MIN_BODY_CHARS, maxChars);
      if (reserved + least + SEPARATOR.length > room) break;
      room -= SEPARATOR.length;
      reserved += least;
      needs.push({ least, most: chars });
    }

    // A part that is cut at the end of a sentence leaves some room unused, which goes to the next part.
    let unused = 0;
    const kept = shareOut(room, needs).map((share, index) => {
      const { text: own, start, floor } = parts[index];
      let opening = openingOf(own, share + unused, floor);
      // Never cut inside a code fence: an unclosed fence would turn all the text after it into code.
      const fence = opening === own ? undefined : rangeAt(fences, start + opening.length);
      if (fence) opening = own.slice(0, fence.lineStart - start).trimEnd();
      unused += share - countChars(opening);
      return opening;
    });
    return {
      text: kept.filter((opening) => opening !== "").join(SEPARATOR),
      cut: parts.filter((part, index) => kept[index] !== part.text).map(({ title }) => title),
    };
  };
}

export function listTitles(titles: readonly string[]): string {
  // Brackets become parentheses. Replacing them with spaces could form a phrase that the sanitiser has not checked.
  const named = titles.slice(0, MAX_NAMED_SECTIONS).map((title) =>
    abbreviate(title.replace(/[<[]/g, "(").replace(/[>\]]/g, ")").replace(/\s+/g, " ").trim(), 40)
  );
  return named.join(", ") + (titles.length > named.length ? ` and ${titles.length - named.length} more` : "");
}

/** The fitted text, followed by a marker that names what was cut and the file that has it. */
export function withMarker({ text, cut }: Fitted, file: string): string {
  if (cut.length === 0) return text;
  return `${text}${text === "" ? "" : "\n"}[truncated; cut from ${listTitles(cut)}; full text in ${file}]`;
}
