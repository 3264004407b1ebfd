// Identifiers that a document quotes beside a file's name, and that the file has lost since.
import { ignoreInputErrors } from "../base/errors.ts";
import type { History } from "../git/history.ts";
import { locateInRoot, readLocation } from "../project/location.ts";
import type { StoreProblem } from "./survey.ts";

/** A mention of a file with commits that are newer than the document's last. */
export interface Suspect {
  readonly name: string;
  readonly documentPath: string;
  readonly offset: number;
  readonly path: string;
  /** The file's blob as the document knew it. */
  readonly known: string;
}

const MAX_NAMED = 3;
const MAX_FILE_BYTES = 1024 * 1024;
const MAX_REACH_CHARS = 400;
// A blank line, a heading, a list item or a table row starts another passage.
const PASSAGE_BREAK = /\n(?=[ \t]*(?:[\r\n#|]|[-*+] |\d+[.)] ))/;

function wordsOf(text: string): string[] {
  return text.match(/\w+/g) ?? [];
}

/** The identifiers, such as `drain_queue` or `maxRetries`, in the code spans of the passage around `offset`. */
function identifiersNear(text: string, offset: number): string[] {
  const before = text.slice(Math.max(0, offset - MAX_REACH_CHARS), offset).split(PASSAGE_BREAK).at(-1)!;
  const after = text.slice(offset, offset + MAX_REACH_CHARS).split(PASSAGE_BREAK)[0];
  const spans = (before + after).match(/`[^`\n]+`/g)?.filter((span) => !/\/|\.[a-z]{1,6}[`:]/.test(span)) ?? [];
  return [...new Set(spans.flatMap(wordsOf))].filter((word) => /[a-z][A-Z]|\w_\w/.test(word));
}

export function* checkIdentifiers(
  root: string,
  history: History,
  suspects: readonly Suspect[],
): Generator<StoreProblem> {
  const committedAs = (path: string): string => history.revisionsOf(path)[0]?.after ?? "";
  const ids = suspects.flatMap(({ known, documentPath }) => [known, committedAs(documentPath)]).filter(Boolean);
  const blobs = history.readBlobs(ids, MAX_FILE_BYTES);
  const lostWords = new Map<string, ReadonlySet<string>>();

  function readText(path: string): string | undefined {
    const bytes = ignoreInputErrors(() => readLocation(locateInRoot(root, path, "a document"), MAX_FILE_BYTES));
    return bytes && !bytes.includes(0) ? Buffer.from(bytes).toString() : undefined;
  }

  function lostSince(blob: string, path: string): ReadonlySet<string> {
    const key = `${blob} ${path}`;
    if (!lostWords.has(key)) {
      const text = readText(path);
      const has = new Set(wordsOf(text ?? ""));
      const had = text === undefined ? [] : wordsOf(blobs.get(blob) ?? "");
      lostWords.set(key, new Set(had.filter((word) => !has.has(word))));
    }
    return lostWords.get(key)!;
  }

  for (const [documentPath, mentions] of Map.groupBy(suspects, ({ documentPath }) => documentPath)) {
    const text = readText(documentPath) ?? "";
    const committed = blobs.get(committedAs(documentPath));
    // An uncommitted edit to the document is newer than any change to the file.
    if (committed !== undefined && wordsOf(committed).join() !== wordsOf(text).join()) continue;
    const reported = new Set<string>();
    for (const { name, offset, path, known } of mentions) {
      const lost = identifiersNear(text, offset).filter((word) => lostSince(known, path).has(word));
      if (lost.length === 0 || reported.has(path)) continue;
      reported.add(path);
      const message = `${path} no longer has ${lost.slice(0, MAX_NAMED).join(", ")}: update what this says of it`;
      yield { name, rule: "stale/changed-path", offset, message };
    }
  }
}
