// Files that have changed heavily since a document that names them did.
import { ignoreInputErrors } from "../base/errors.ts";
import type { History } from "../git/history.ts";
import { locateInRoot, readLocation } from "../project/location.ts";
import type { StoreProblem } from "./survey.ts";

/** A file with commits that are newer than the document's last. */
export interface Suspect {
  readonly name: string;
  readonly documentPath: string;
  readonly offset: number;
  readonly path: string;
  /** The file's blob as the document knew it. */
  readonly known: string;
}

interface Churn {
  readonly had: number;
  readonly gone: number;
  readonly added: number;
}

const MIN_GONE_LINES = 10;
const MIN_GROWTH_LINES = 30;
const MAX_NAMED = 3;
const MAX_FILE_BYTES = 1024 * 1024;

/** Indentation, order and lines of bare punctuation say nothing of what a file does. */
function linesOf(text: string): string[] {
  return text.split("\n").filter((line) => /[\w\x80-\uffff]/.test(line)).map((line) => line.replace(/\s+/g, ""));
}

/** Compares only the first and last versions, so a line edited ten times counts once and a reverted edit not at all. */
function measure(before: string, after: string): Churn {
  const [old, current] = [linesOf(before), linesOf(after)];
  const spare = new Map<string, number>();
  for (const line of old) spare.set(line, (spare.get(line) ?? 0) + 1);
  let kept = 0;
  for (const line of current) {
    if (!spare.get(line)) continue;
    spare.set(line, spare.get(line)! - 1);
    kept++;
  }
  return { had: old.length, gone: old.length - kept, added: current.length - kept };
}

function isHeavy({ had, gone, added }: Churn): boolean {
  return (gone >= MIN_GONE_LINES && 2 * gone >= had) || added - gone >= Math.max(2 * had, MIN_GROWTH_LINES);
}

/** The identifiers, such as `drain_queue` or `maxRetries`, that a document has in its code spans. */
function quotedIdentifiers(text: string): string[] {
  const words = text.match(/`[^`\n]{1,200}`/g)?.filter((span) => !/\/|\.[a-z]{1,4}[`:]/.test(span)).flatMap(wordsOf) ??
    [];
  return [...new Set(words)].filter((word) => /[a-z][A-Z]|\w_\w/.test(word));
}

function wordsOf(text: string): string[] {
  return text.match(/\w+/g) ?? [];
}

export function* checkChurn(root: string, history: History, suspects: readonly Suspect[]): Generator<StoreProblem> {
  const committedAs = (path: string): string => history.revisionsOf(path)[0]?.after ?? "";
  const ids = suspects.flatMap(({ known, documentPath }) => [known, committedAs(documentPath)]).filter(Boolean);
  const blobs = history.readBlobs(ids, MAX_FILE_BYTES);
  const changes = new Map<string, Churn | undefined>();

  function readText(path: string): string | undefined {
    const bytes = ignoreInputErrors(() => readLocation(locateInRoot(root, path, "a document"), MAX_FILE_BYTES));
    return bytes && !bytes.includes(0) ? Buffer.from(bytes).toString() : undefined;
  }

  function changeSince(blob: string, path: string): Churn | undefined {
    const key = `${blob} ${path}`;
    const before = blobs.get(blob);
    if (before !== undefined && !changes.has(key)) {
      const after = readText(path);
      changes.set(key, after === undefined ? undefined : measure(before, after));
    }
    return changes.get(key);
  }

  for (const { name, documentPath, offset, path, known } of suspects) {
    const change = changeSince(known, path);
    if (!change || !isHeavy(change)) continue;
    // An uncommitted edit to the document is newer than any change to the file.
    const edit = changeSince(committedAs(documentPath), documentPath);
    if (edit && edit.gone + edit.added > 0) continue;
    // If the file still has every identifier that the document quotes from it, the document probably still holds.
    const [had, has] = [blobs.get(known)!, readText(path) ?? ""].map((text) => new Set(wordsOf(text)));
    const quoted = quotedIdentifiers(readText(documentPath) ?? "").filter((word) => had.has(word));
    const lost = quoted.filter((word) => !has.has(word));
    if (quoted.length > 0 && lost.length === 0) continue;
    const evidence = lost.length > 0 ? `, and no longer has ${lost.slice(0, MAX_NAMED).join(", ")}` : "";
    const message = `${path} has changed heavily since this document did (${change.gone} of its ${change.had} lines ` +
      `are gone and ${change.added} are new)${evidence}: check what this says of it`;
    yield { name, rule: "stale/changed-path", offset, message };
  }
}
