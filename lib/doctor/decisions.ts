// Numbering, and decisions that are superseded without saying so.
import { posix } from "node:path";
import { matchesOf } from "../base/matches.ts";
import { rangeAt } from "../base/ranges.ts";
import { createResolver, itemsOf, type Note, numberOf } from "../store/note.ts";
import { isEntry, showNote } from "../store/store.ts";
import type { StoreProblem, Survey } from "./survey.ts";

export interface Succession {
  /** As written: a path, a link or a number. */
  readonly other: string;
  /** Whether this document is the newer of the two. */
  readonly supersedes: boolean;
}

// At the start of a line, so that "partly supersedes" and talk of superseding do not count.
const STATEMENT =
  /^[ \t*_>-]{0,8}(?:This (?:ADR|decision|record) )?super[sc]ede(s|d by)[*_:\s]{1,8}(\[[^\][\n]{1,200}\]\([^()\s]{1,200}\)|(?:ADR[-_ ]?)?\d{1,6}\b)/gim;
const DECISIONS = /(?:^|[/_-])(?:decisions?|adrs?|rfcs?)(?:$|[/_-])/i;

export function successionsOf({ fields, document }: Note): Succession[] {
  const stated = /super[sc]ede/i.test(document.text) ? matchesOf(STATEMENT, document.text) : [];
  return [
    ...itemsOf(fields.supersedes).map((other) => ({ other, supersedes: true })),
    ...itemsOf(fields.superseded_by).map((other) => ({ other, supersedes: false })),
    ...stated.filter(({ index, 0: { length } }) => rangeAt(document.blocks, index + length - 1)?.kind === "paragraph")
      .map(([, ending, other]) => ({ other, supersedes: ending.toLowerCase() === "s" })),
  ];
}

function* checkNumbers({ store, notes }: Survey): Generator<StoreProblem> {
  const numbered = [...notes.keys()]
    .filter((name) =>
      !isEntry(name) && numberOf(name) !== undefined && DECISIONS.test(posix.dirname(showNote(store, name)))
    )
    .map((name) => ({ name, folder: posix.dirname(name), number: numberOf(name)! }))
    .sort((a, b) => a.folder === b.folder ? a.number - b.number : a.folder < b.folder ? -1 : 1);
  // Some teams number across folders, or move old decisions to an archive.
  const taken = new Set(numbered.map(({ number }) => number));
  for (const [index, { name, folder, number }] of numbered.entries()) {
    const previous = numbered[index - 1];
    if (previous?.folder !== folder) continue;
    if (previous.number === number) {
      yield {
        name,
        rule: "store/repeated-number",
        message: `${previous.name} has the number ${number} too: give one of them the next free number`,
      };
    }
    let missing = previous.number + 1;
    while (missing < number && taken.has(missing)) missing++;
    if (missing >= number) continue;
    const range = missing === number - 1 ? `${missing} is` : `${missing} to ${number - 1} are`;
    yield {
      name,
      rule: "store/number-gap",
      message: `before this decision, ${range} missing: restore what was deleted, or renumber`,
    };
  }
}

export function* checkDecisions(survey: Survey): Generator<StoreProblem> {
  yield* checkNumbers(survey);
  const { notes } = survey;
  const resolve = createResolver([...notes.keys()]);
  const reported = new Set<string>();
  for (const { name, successions } of notes.values()) {
    for (const { other, supersedes } of successions) {
      const found = resolve(name, other);
      const [old, by] = supersedes ? [found, name] : [name, found];
      if (old === undefined || by === undefined || !notes.get(old)!.isActive || reported.has(old)) continue;
      // One that was only proposed, or was turned down, has replaced nothing.
      if (!notes.get(by)!.isInForce) continue;
      reported.add(old);
      const message =
        `${by} supersedes this, but it still reads as active: set status: superseded, as soul curate proposes`;
      yield { name: old, rule: "conflict/superseded", message, remedy: { kind: "supersede", by } };
    }
  }
}
