// What a document says of whether it still stands, and of which documents it replaces.
import { matchesOf } from "../base/matches.ts";
import { rangeAt } from "../base/ranges.ts";
import { withoutComments } from "../markdown/document.ts";
import { createHeaderFinder, type HeaderFinder } from "./header.ts";
import { itemsOf, type Note } from "./note.ts";

export type Standing = "live" | "open" | "retired";

/** One document's statement that it replaces another, or that another replaces it. */
export interface Succession {
  /** As written: a path, a link or a number. */
  readonly other: string;
  /** Whether this document is the newer of the two. */
  readonly supersedes: boolean;
}

export interface Declared {
  /** By the document's own words. Another document may still retire it. */
  readonly standing: Standing;
  /** The first word of its status, in lower case. Empty if it gives none. */
  readonly status: string;
  readonly successions: readonly Succession[];
}

const REPLACED = "super[sc]eded|deprecated|obsolete[d]?|outdated";
const RETIRED = new RegExp(
  `^(?:${REPLACED}|replaced|rejected|declined|withdrawn|abandoned|cancell?ed|archived|retired|done)$`,
);
const OPEN = /^(?:open|todo|wip|blocked|in.progress)$/;
const NEVER_IN_FORCE = /^(?:proposed|proposal|draft|pending|rejected|declined|withdrawn|abandoned)$/;
const ARCHIVE = /(?:^|\/)_?(?:archived?|superseded|deprecated)\//i;
// A status that goes on, as in "Accepted, then superseded by 12". "Partly superseded" does not match.
const LATER_RETIRED = new RegExp(
  String.raw`(?:^|[\n,;.(→]|->|\b(?:then|now|but|later))[^\p{L}\n]*(?:${REPLACED}|replaced by)\b`,
  "iu",
);
const MARKED_TITLE =
  /^(?:[\w-]*\d[.:]? )?\W*(?:SUPER[SC]EDED|DEPRECATED|OBSOLETE|OUTDATED|REJECTED)\b|[[(](?:[Ss]uper[sc]eded|[Dd]eprecated|[Oo]bsolete|[Oo]utdated|[Rr]ejected|SUPER[SC]EDED|DEPRECATED)\b[^\])]*[\])]/;
const THIS = "(?:this|the) (?:adr|decision(?: record)?|record|document|note|page|rfc|proposal)";
const NOTICE = new RegExp(
  String
    .raw`^[^\p{L}\n]*(?:(?:note|warning|caution|important|update)[^\p{L}]*)?(?:${THIS} (?:is|was|has been|has now been)(?: now)?[ *_]+(?:${REPLACED}|rejected|withdrawn|replaced by)\b|(?:${REPLACED})[*_]*(?:[:.!]|$| by\b))`,
  "imu",
);
const NOTICE_BLOCKS = 4;

const REFERENCE = String
  .raw`\[[^\][\n]{1,200}\]\([^()\s]{1,200}\)|\[\[[^\][\n]{1,200}\]\]|\x60?[\w./-]{1,200}\.md\x60?|\[?(?:[a-z]{2,8}[-_ ]){0,2}?(?:(?:adr|rfc|decision)[-_ #]{0,2}|#)?\d{1,6}\b(?![.-]\d| ?%)\]?`;
// At the start of a line, a cell or a sentence, so that "partly supersedes" and talk of superseding do not count.
const STATEMENT = new RegExp(
  String
    .raw`(?:^|[|.,] |status\W{1,4})[ \t*_>|-]{0,8}(?:(?:${THIS}|this|it) (?:is |was |has been )?)?super[sc]ede(s|d[ -]by)[*_:|\s]{1,24}((?:(?:${REFERENCE})(?:,? and |, )?){1,8})`,
  "gim",
);
const ONE_REFERENCE = new RegExp(REFERENCE, "gi");
const IN_PART = /^[^.\n]{0,40}\b(?:in part|partly|partially|only|for|regarding|with respect to|where)\b|^['’]s/i;
const NOBODY = /^(?:n\/?a|none|null|tbd|-|\W*)$/i;

/** Where the document's text, apart from its front matter, gives its status. */
export const findStatusText: HeaderFinder = createHeaderFinder("status");

function readSuccessions({ fields, document }: Note): Succession[] {
  const { text, blocks, comments } = document;
  const stated = (/super[sc]ede/i.test(text) ? matchesOf(STATEMENT, text) : []).filter(({ index, 0: { length } }) =>
    rangeAt(blocks, index + length - 1)?.kind !== "fence" && !rangeAt(comments, index + length - 1) &&
    index >= (document.frontMatter?.end ?? 0) && !IN_PART.test(text.slice(index + length, index + length + 80))
  );
  const listed = (keys: readonly unknown[], supersedes: boolean): Succession[] =>
    keys.flatMap(itemsOf).filter((other) => !NOBODY.test(other)).map((other) => ({ other, supersedes }));
  return [
    ...listed([fields.supersedes, fields.replaces], true),
    ...listed([fields.superseded_by, fields["superseded-by"], fields.supersededby], false),
    ...stated.flatMap(([, ending, references]) =>
      references.match(ONE_REFERENCE)!.map((other) => ({ other, supersedes: ending.toLowerCase() === "s" }))
    ),
  ];
}

function hasNotice({ name, title, document: { text, blocks, comments } }: Note): boolean {
  if (ARCHIVE.test(name) || MARKED_TITLE.test(title)) return true;
  return blocks.slice(0, NOTICE_BLOCKS).some(({ kind, start, end }) =>
    kind === "paragraph" && !rangeAt(comments, start) && NOTICE.test(text.slice(start, Math.min(end, start + 400)))
  );
}

export function readDeclared(note: Note): Declared {
  const { fields, document } = note;
  const range = typeof fields.status === "string" ? undefined : findStatusText(document);
  const written = range ? withoutComments(document, range) : typeof fields.status === "string" ? fields.status : "";
  // What is struck out no longer holds, and a list of choices was never filled in.
  const stated = /\w ?[|/] ?\w+ ?[|/]/.test(written.trim().split("\n", 1)[0])
    ? ""
    : written.replace(/~~.*?~~|!\[.*?\]\(.*?\)/g, "");
  const status = /in.progress|\p{L}+/iu.exec(stated)?.[0].toLowerCase() ?? "";
  const successions = readSuccessions(note);
  const isRetired = RETIRED.test(status) || LATER_RETIRED.test(stated) || hasNotice(note) ||
    successions.some(({ supersedes }) => !supersedes);
  return { standing: isRetired ? "retired" : OPEN.test(status) ? "open" : "live", status, successions };
}

/** A document that was only proposed, or was turned down, has replaced nothing. */
export function hasBeenInForce({ status }: Pick<Declared, "status">): boolean {
  return !NEVER_IN_FORCE.test(status);
}
