// Gives a new decision its place: the next number in the project's series, in that series' folder and style.
import { join, posix } from "node:path";
import { entryExists } from "../base/files.ts";
import { localTime } from "../base/time.ts";
import { JOURNAL } from "../project/store_folder.ts";
import { listNotes, readFolder } from "./listing.ts";
import {
  dateInName,
  findNumbers,
  isDecisionFolder,
  isEntry,
  isTemplate,
  type SeriesNumber,
  startsWithDate,
} from "./names.ts";
import { tryNote } from "./note.ts";
import { isIncluded, type Store } from "./store.ts";

const DECISIONS = "decisions";
const NOT_A_DECISION = /^(?:readme|index)\./i;

/** The name after its number or its date. */
export function slugOfDecision(name: string, number?: SeriesNumber): string {
  const base = posix.basename(name);
  const rest = number
    ? base.slice(number.prefix.length + number.digits.length)
    : startsWithDate(base)
    ? base.replace(/^[\d_.-]+/, "-")
    : `-${base}`;
  return rest.replace(/^(?:[-_ ]|\. )+/, "");
}

/** The name that follows `latest` in its series, with `slug` after the number. */
export function nameAfter(latest: string, { prefix, digits, number }: SeriesNumber, slug: string, step = 1): string {
  const separator = /^(?:[-_ ]|\. )+/.exec(posix.basename(latest).slice(prefix.length + digits.length))?.[0] ?? "-";
  return posix.join(
    posix.dirname(latest),
    prefix + String(number + step).padStart(digits.length, "0") + separator + slug,
  );
}

/** The store's own folder if it has decisions, else the included folder that has most, else the store's own. */
function findSeriesFolder(decisions: readonly string[]): string {
  const byFolder = [...Map.groupBy(decisions, (name) => posix.dirname(name))];
  const largest = byFolder.filter(([folder]) => isIncluded(folder)).sort(([, a], [, b]) => b.length - a.length)[0]?.[0];
  return byFolder.some(([folder]) => folder === DECISIONS) ? DECISIONS : largest ?? DECISIONS;
}

export interface Placement {
  readonly name: string;
  /** The newest decision of the series that a new one joins. */
  readonly predecessor?: string;
}

/** A name with no number, in a folder of decisions, means the decision of that name or else takes the next number. */
export function placeDecision(store: Store, written: string, nowMs: number): Placement {
  const [given, base] = [posix.dirname(written), posix.basename(written)];
  const mayBeDecision = isDecisionFolder(given) || isIncluded(written);
  if (!mayBeDecision || NOT_A_DECISION.test(base) || isTemplate(written) || entryExists(join(store.folder, written))) {
    return { name: written };
  }
  const { names } = listNotes(store, (folder) => folder !== `${JOURNAL}/`);
  const numbers = findNumbers(names);
  const decisions = names.filter((name) => numbers.has(name) || (startsWithDate(name) && !isEntry(name)));
  const folder = given === DECISIONS ? findSeriesFolder(decisions) : given;
  const name = posix.join(folder, base);
  const siblings = decisions.filter((sibling) => posix.dirname(sibling) === folder);
  const isNamedAlready = startsWithDate(name) || findNumbers([...siblings, name]).has(name) || names.includes(name);
  if (isNamedAlready || (siblings.length === 0 && !`${folder}/`.startsWith(`${DECISIONS}/`))) return { name };

  const namesake = siblings.find((sibling) => slugOfDecision(sibling, numbers.get(sibling)) === base);
  if (namesake) return { name: namesake };
  const [series = []] = [...Map.groupBy(siblings, (sibling) => numbers.get(sibling)?.series).values()].sort((a, b) =>
    b.length - a.length
  );
  const predecessor = series.sort((a, b) =>
    (numbers.get(a)?.number ?? dateInName(a)) - (numbers.get(b)?.number ?? dateInName(b))
  ).at(-1);
  if (predecessor === undefined) return { name: `${folder}/0001-${base}` };
  if (numbers.has(predecessor)) return { name: nameAfter(predecessor, numbers.get(predecessor)!, base), predecessor };
  const separator = /^\d{4}(\D?)/.exec(posix.basename(predecessor))?.[1] ?? "-";
  return { name: `${folder}/${localTime(nowMs).slice(0, 10).replaceAll("-", separator)}-${base}`, predecessor };
}

/**
 * The heading and date with which a new decision opens, if its predecessor has them in its text and has no front matter.
 * Tools such as adr-tools read a record's title from its first line.
 */
export function openingLike(
  store: Store,
  { name, predecessor }: Placement,
  title: string,
  nowMs: number,
): string | undefined {
  const model = predecessor === undefined ? undefined : tryNote(store, predecessor);
  const heading = model?.document.blocks[0];
  if (!model || model.document.frontMatter || heading?.level !== 1) return undefined;
  const own = Number(findNumbers([predecessor!, name]).get(name)?.digits ?? /\d+/.exec(posix.basename(name)));
  const [, prefix, digits, separator] = /^([A-Za-z[ -]{0,24}?)(\d{1,6})(\]?[.:]? +(?:[-–—] )?)/.exec(heading.title) ??
    [];
  const label = digits === undefined || startsWithDate(name)
    ? ""
    : prefix + String(own).padStart(digits[0] === "0" ? digits.length : 0, "0") + separator;
  const dateLabel = /^[*_ -]{0,4}Date[*_:]{1,3} +(?=\d)/m.exec(model.document.text)?.[0] ?? "Date: ";
  return `# ${label}${title}\n\n${dateLabel}${localTime(nowMs).slice(0, 10)}\n\n`;
}

export function isDecisionName(store: Store, name: string): boolean {
  const folder = posix.dirname(name);
  const siblings = readFolder(join(store.folder, folder)).map((entry) => posix.join(folder, entry.name));
  return findNumbers(siblings).has(name) || (startsWithDate(name) && !isEntry(name));
}
