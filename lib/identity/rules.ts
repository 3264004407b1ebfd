// Rules about identity and guardrails that need other files of the project.
import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { measure, TIGHTEST_CAP } from "../base/cap.ts";
import { countChars } from "../base/cut.ts";
import { ignoreInputErrors } from "../base/errors.ts";
import { MAX_DOCUMENT_BYTES } from "../base/limits.ts";
import { matchAt, matchesOf } from "../base/matches.ts";
import { isInside } from "../base/paths.ts";
import { type Range, rangeAt } from "../base/ranges.ts";
import { decodeText } from "../base/text.ts";
import { type Document, findUnder, scanDocument } from "../markdown/document.ts";
import { linksOf } from "../markdown/links.ts";
import { isDocumentName, locateInRoot, readLocation } from "../project/location.ts";
import { usesStore } from "../project/project.ts";
import type { Rule, Subject } from "../rules/rule.ts";
import { quote } from "../rules/subject.ts";
import { ownSources } from "./instructions.ts";
import { assemble, readGuardrails, readSection } from "./prompt.ts";

interface Reference {
  readonly written: string;
  readonly offset: number;
  /** Absent if there is no such file. */
  readonly path?: string;
}

const MAX_IDENTITY_CHARS = 4000;
const MIN_COPIED_CHARS = 80;
const MAX_REFERENCES = 256;
// A code span that holds one word, or the bare name of a document.
const MENTION =
  /`([^`\s]{1,200})`|(?<![\w./:\p{sc=Latin}-])@?([\w./\p{sc=Latin}-]{1,200}\.(?:md|mdx|txt|rst))(?![\w/-])/giu;
const LOOKS_LIKE_PATH = /^[^\s*<>{}$:~=()@]+(?:\/|\.(?:mdx?|txt|rst|adoc|pdf|json|ya?ml|toml))$|^\.{1,2}\/[\w./-]+$/i;
const END_OF_LINK_TEXT = /[^[\]\n]{0,200}\][([]/y;
const ROUTING = /soul (?:lookup|facts|primer)|\bjournal\b|memory[- ]?(?:search|browse|recall)|run[- ]?history/i;

/** The paths that a part of a document links to or mentions, in order. */
function pathsIn(document: Document, { start, end }: Range): Omit<Reference, "path">[] {
  const { text, comments, blocks } = document;
  const links = linksOf(document).filter((link) => link.start >= start && link.end <= end);
  const mentions = matchesOf(MENTION, text.slice(start, end)).flatMap(({ 0: match, 1: code, 2: bare, index }) => {
    const offset = start + index;
    const isExample = rangeAt(comments, offset) || rangeAt(blocks, offset)?.kind === "fence";
    // A link's text often repeats the name of its file without the folder.
    const isInLink = rangeAt(links, offset) || matchAt(END_OF_LINK_TEXT, text, offset + match.length);
    return isExample || isInLink || !LOOKS_LIKE_PATH.test(code ?? bare) ? [] : [{ written: code ?? bare, offset }];
  });
  // As on GitHub, a link that starts with a slash starts at the root. A wiki link counts only if it names a file.
  const targets = links.filter(({ kind, target }) => kind === "inline" ? target !== "" : isDocumentName(target))
    .map(({ target, start }) => ({ written: target.replace(/^\//, ""), offset: start }));
  return [...targets, ...mentions].sort((a, b) => a.offset - b.offset);
}

/** The files that the Knowledge section names. Each path may start at the root or at the identity's own folder. */
function referencesOf({ document, project }: Subject): Reference[] {
  const knowledge = findUnder(document, (title) => /^\W*knowledge\b/i.test(title));
  if (!project || !knowledge) return [];
  return pathsIn(document, knowledge).slice(0, MAX_REFERENCES).flatMap(({ written, offset }): Reference[] => {
    const places = [project.root, dirname(project.identity.path)].map((folder) => resolve(folder, written))
      .filter((place) => isInside(project.root, place));
    return places.length === 0 ? [] : [{ written, offset, path: places.find((place) => existsSync(place)) }];
  });
}

const asWords = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, " ").trim();

const missingReference: Rule = {
  id: "identity/missing-reference",
  severity: "advice",
  summary: "Each file that Knowledge names exists",
  roles: ["identity"],
  reason: "An agent that is sent to a file that has moved will guess at the file's contents.",
  check: (subject) =>
    subject.derive(referencesOf).filter(({ path }) => !path).map(({ written, offset }) => ({
      offset,
      message: `"${quote(written)}" does not exist: correct the path or remove the reference`,
    })),
};

const copiedText: Rule = {
  id: "identity/copied",
  severity: "advice",
  summary: "An identity points to its knowledge and does not copy it",
  roles: ["identity"],
  reason: "A copy goes stale, and is sent a second time by a host that reads the original.",
  *check(subject) {
    const { project, document } = subject;
    const paths = new Set(subject.derive(referencesOf).flatMap(({ path }) => path ?? []));
    if (!project || paths.size === 0) return;
    const paragraphsOf = ({ blocks, text }: Document): [string, number][] =>
      blocks.filter(({ kind, start, end }) => kind === "paragraph" && end - start >= MIN_COPIED_CHARS)
        .map(({ start, end }) => [asWords(text.slice(start, end)), start]);
    const own = new Map(paragraphsOf(document));
    paths.delete(project.identity.path);
    for (const path of own.size > 0 ? paths : []) {
      const file = { ...locateInRoot(project.root, path, "Knowledge"), isDocument: true };
      const bytes = ignoreInputErrors(() => readLocation(file, MAX_DOCUMENT_BYTES));
      for (const [words] of bytes ? paragraphsOf(scanDocument(decodeText(bytes))) : []) {
        const offset = own.get(words);
        if (own.delete(words)) {
          yield { offset, message: `this paragraph is copied from ${file.shown}: point to that file instead` };
        }
      }
    }
  },
};

const longIdentity: Rule = {
  id: "identity/long",
  severity: "advice",
  summary: `An identity stays under ${MAX_IDENTITY_CHARS} characters`,
  roles: ["identity"],
  reason:
    "The identity is sent with every session. It needs a role and boundaries; the rest can stay in files that it names.",
  *check({ document }) {
    const chars = countChars(document.text);
    if (chars <= MAX_IDENTITY_CHARS) return;
    yield {
      message: `the identity has ${chars} characters: keep role and boundaries, and name other files under Knowledge`,
    };
  },
};

const overCap: Rule = {
  id: "surface/over-cap",
  severity: "advice",
  summary: "Identity and guardrails together fit every host's cap",
  roles: ["identity", "guardrails"],
  reason: "Claude Code takes 10,000 characters from a hook and Codex 10,000 bytes. Past that, both files are cut by " +
    "section. The finding is reported on the longer file.",
  *check({ project, role, document }) {
    const own = { role: role as "identity" | "guardrails", text: document.text.trim() };
    const other = project &&
      ignoreInputErrors(() =>
        role === "identity" ? readGuardrails(project, ownSources(project)) : readSection("identity", project.identity)
      );
    const size = measure(assemble(other ? [own, other] : [own]), TIGHTEST_CAP);
    const extraChars = own.text.length - (other?.text.length ?? 0);
    if (size <= TIGHTEST_CAP.size || extraChars < 0 || (extraChars === 0 && role === "guardrails")) return;
    yield {
      message: `identity and guardrails make ${size} bytes together, and some hosts' cap is ${TIGHTEST_CAP.size}: ` +
        "text will be cut at session start, so shorten them",
    };
  },
};

const noRouting: Rule = {
  id: "guardrails/no-routing",
  severity: "advice",
  summary: "Custom guardrails say where to look things up, if there is a store",
  roles: ["guardrails"],
  reason: "They replace all of the built-in guardrails, including the lines that send the agent to its memory.",
  *check({ project, document }) {
    if (!project || !usesStore(project) || ROUTING.test(document.text)) return;
    yield {
      message:
        "these guardrails never say where to look things up: say to use `soul lookup` for a fact or decision, the journal " +
        "for a period, and `soul facts` for what was run",
    };
  },
};

export const IDENTITY_RULES: readonly Rule[] = [overCap, missingReference, copiedText, longIdentity, noRouting];
