// Documents that the code has moved on from.
import { lstatSync } from "node:fs";
import { join, posix } from "node:path";
import { unlessRefused } from "../../project/errors.ts";
import { MAX_DOCUMENT_BYTES } from "../../project/limits.ts";
import { isInside, locateInRoot, readLocation, showPath } from "../../project/location.ts";
import { localTime } from "../../project/time.ts";
import type { Age, Fate, History } from "./history.ts";
import type { Mention } from "./mentions.ts";
import type { Fault, Summary, Survey } from "./survey.ts";

interface Named {
  readonly note: Summary;
  readonly mention: Mention;
  readonly path: string;
  /** Whether a commit came after the document was made, or after it last changed. */
  readonly isAfter: (commit: { age: Age; atMs: number }, edge: "first" | "last") => boolean;
}

const MIN_CHANGED_LINES = 10;
// These change all the time, and a document that names one means its place and not its content.
const ALWAYS_CHANGING = /\.(?:md|markdown|txt|lock|json|ya?ml|toml|sum|mod|xml|gradle|svg|snap)$|(?:^|\/)\.[^/]*$/i;

/** The one path that a mention can mean: as written, from the document's folder, or by its ending. */
function identify({ written, isLink }: Mention, documentPath: string, history: History): string | undefined {
  const bare = written.replace(/\/$/, "");
  const nearby = posix.join(bare[0] === "/" ? "." : posix.dirname(documentPath), bare);
  const isKnown = (path: string): boolean => history.agesOf(path) !== undefined || history.fateOf(path) !== undefined;
  const endings = history.namesakesOf(posix.basename(bare)).filter((path) => `/${path}`.endsWith(`/${bare}`));
  const exact = (isLink ? [nearby] : [bare, nearby]).find(isKnown);
  if (exact !== undefined && !history.fateOf(exact)) return exact;
  // A name that is short for a file that is still there is not stale.
  if (isLink || endings.some((path) => !history.fateOf(path))) {
    return endings.length === 1 && !isLink ? endings[0] : undefined;
  }
  return exact ?? (endings.length === 1 ? endings[0] : undefined);
}

function describeFate(path: string, { to, age, atMs }: Fate): string {
  const when = age === 0 ? "in the work tree" : `on ${localTime(atMs).slice(0, 10)}`;
  return to === undefined
    ? `${path} was deleted ${when}: update or remove what this says of it`
    : `${path} was renamed ${when}: it is now ${to}`;
}

function countLines(root: string, path: string): number {
  const bytes = unlessRefused(() => readLocation(locateInRoot(root, path, "a document"), MAX_DOCUMENT_BYTES));
  return bytes?.reduce((count, byte) => count + Number(byte === 0x0a), 0) ?? NaN;
}

function* checkChurn(root: string, history: History, named: readonly Named[]): Generator<Fault> {
  const churn = history.churnOf([...new Set(named.map(({ path }) => path))]);
  const lines = new Map<string, number>();
  for (const { note, mention, path, isAfter } of named) {
    const since = churn.get(path)!.filter((commit) => isAfter(commit, "last"));
    const [added, deleted] = (["added", "deleted"] as const).map((key) =>
      since.reduce((sum, commit) => sum + commit[key], 0)
    );
    if (Math.max(added, deleted) < MIN_CHANGED_LINES) continue;
    if (!lines.has(path)) lines.set(path, countLines(root, path));
    const then = lines.get(path)! - added + deleted;
    const isHeavy = (deleted >= MIN_CHANGED_LINES && 2 * deleted >= then) ||
      added - deleted >= Math.max(2 * then, 3 * MIN_CHANGED_LINES);
    if (!(then > 0 && isHeavy)) continue;
    const message =
      `${path} has changed heavily since this document did (${added} lines added and ${deleted} removed, of ${then}): ` +
      "check what this says of it";
    yield { name: note.name, rule: "stale/changed-path", offset: mention.offset, message };
  }
}

export function* checkStale({ store, notes }: Survey, readHistory: () => History): Generator<Fault> {
  const { root } = store;
  const living: Named[] = [];
  for (const note of notes.values()) {
    if (note.mentions.length === 0) continue;
    const history = readHistory();
    const place = join(store.folder, note.name);
    const documentPath = showPath(root, place);
    const ages = history.agesOf(documentPath);
    // A document that is not committed has only its own times to go by.
    const isAfter: Named["isAfter"] = ({ age, atMs }, edge) =>
      ages
        ? age < ages[edge] || age === 0
        : atMs + 1000 > ((edge === "first" && note.createdMs) || lstatSync(place).mtimeMs);
    const seen = new Set<string>();
    for (const mention of note.mentions) {
      const path = identify(mention, documentPath, history);
      if (path === undefined || seen.has(path)) continue;
      seen.add(path);
      const fate = history.fateOf(path);
      if (fate && !mention.isLink && !mention.isPast && isAfter(fate, "first")) {
        yield {
          name: note.name,
          rule: "stale/missing-path",
          offset: mention.offset,
          message: describeFate(path, fate),
        };
      }
      const isCode = !fate && !ALWAYS_CHANGING.test(path) && !isInside(store.folder, join(root, path));
      if (isCode && isAfter({ age: history.agesOf(path)!.last, atMs: Infinity }, "last")) {
        living.push({ note, mention, path, isAfter });
      }
    }
  }
  if (living.length > 0) yield* checkChurn(root, readHistory(), living);
}
