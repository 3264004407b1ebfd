// Gives one of two decisions with the same number the next free one, and mends what refers to it by its name.
import { posix } from "node:path";
import type { Survey } from "../doctor/survey.ts";
import { scanDocument } from "../markdown/document.ts";
import { type Change, modeOf, readForChange } from "../store/change.ts";
import { setFields } from "../store/fields.ts";
import { createLinkResolver } from "../store/links.ts";
import { parseNote } from "../store/note.ts";
import { nameAfter, slugOfDecision } from "../store/numbering.ts";
import { relink } from "./relink.ts";

/** `pending` are the decisions that earlier proposals renumber, so that the proposals can be applied together. */
export function nextFreeName({ notes }: Survey, name: string, pending: readonly string[]): string {
  const own = notes.get(name)!.number!;
  const inSeries = (other: string): boolean => notes.get(other)!.number?.series === own.series;
  const highest = Math.max(...[...notes.keys()].filter(inSeries).map((other) => notes.get(other)!.number!.number));
  return nameAfter(name, { ...own, number: highest + pending.filter(inSeries).length }, slugOfDecision(name, own));
}

/** Changes the number that opens the first heading, if it is the decision's own. */
function renumberHeading(raw: string, from: number, to: number): string {
  return raw.replace(
    /^(# [A-Za-z[ -]{0,24}?)(\d+)/m,
    (heading, opening, digits) =>
      Number(digits) === from ? opening + String(to).padStart(digits[0] === "0" ? digits.length : 0, "0") : heading,
  );
}

export function planRenumber(survey: Survey, name: string, to: string): Change[] {
  const { store, notes } = survey;
  const resolve = createLinkResolver(survey);
  const [oldBase, newBase] = [name, to].map((one) => posix.basename(one));
  const mend = (from: string, raw: string): string => {
    const relinked = relink(raw, from, (link) => link.target !== "" && resolve(from, link) === name ? to : undefined);
    const { fields } = parseNote(from, scanDocument(relinked));
    const renamed = (value: unknown): unknown =>
      Array.isArray(value)
        ? value.map(renamed)
        : typeof value === "string"
        ? value.replace(oldBase, newBase)
        : undefined;
    return setFields(
      relinked,
      { supersedes: renamed(fields.supersedes), superseded_by: renamed(fields.superseded_by) },
      from,
    );
  };
  const referring = [...notes.values()].filter((note) =>
    note.name !== name &&
    (note.links.some((link) => resolve(note.name, link) === name) ||
      note.successions.some(({ other }) => other.includes(oldBase)))
  );
  const before = readForChange(store, name)!;
  const { number, prefix } = notes.get(name)!.number!;
  const text = renumberHeading(mend(name, before), number, parseInt(newBase.slice(prefix.length)));
  const mode = modeOf(store, name);
  return [
    { name: to, before: null, text, mode },
    ...referring.map(({ name: other }) => {
      const held = readForChange(store, other)!;
      return { name: other, before: held, text: mend(other, held) };
    }),
    { name, before, text: null, mode },
  ];
}
