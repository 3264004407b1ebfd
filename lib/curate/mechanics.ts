// The proposals that `soul` makes by itself. They only move or relink text, and never add wording.
import { posix } from "node:path";
import { ignoreInputErrors } from "../base/errors.ts";
import { plural } from "../base/printable.ts";
import { rangeAt } from "../base/ranges.ts";
import type { Runtime } from "../base/runtime.ts";
import { createPastTest } from "../doctor/past.ts";
import type { StoreProblem, Survey, SurveyedNote } from "../doctor/survey.ts";
import { scanDocument } from "../markdown/document.ts";
import { type Change, readForChange } from "../store/change.ts";
import { planHub } from "../store/hub.ts";
import { markSuperseded } from "../store/lifecycle.ts";
import { pathFromRoot } from "../store/store.ts";
import { type Draft, requireDistinct } from "./proposals.ts";
import { relink } from "./relink.ts";
import { nextFreeName, planRenumber } from "./renumber.ts";
import { planSplit } from "./split.ts";

// A person will not review more than this at once. The rest are proposed after these have been applied.
const MAX_OF_A_KIND = 50;

/** Changes only code spans that hold just the path. Prose, fences and records of the past stay as they were written. */
function renameInCodeSpans(note: SurveyedNote, raw: string, newPaths: ReadonlyMap<string, string>): string {
  // A space takes the place of each carriage return, so that offsets are the same as in `raw`.
  const document = scanDocument(raw.replaceAll("\r\n", " \n"));
  const isPast = createPastTest(note, document);
  return raw.replace(
    /(?<=`)((?:\.\/)?)([^`\n:#]+)(?=(?:[:#][^`\n]*)?`)/g,
    (span, dot, path, offset) =>
      newPaths.has(path) && rangeAt(document.blocks, offset)?.kind !== "fence" && !isPast(offset)
        ? dot + newPaths.get(path) + (path.endsWith("/") ? "/" : "")
        : span,
  );
}

export function proposeMechanics(survey: Survey, runtime: Runtime, faults: readonly StoreProblem[]): Draft[] {
  const { store, notes } = survey;
  const show = (name: string): string => pathFromRoot(store, name);
  const namesWith = (kind: string): string[] =>
    [...new Set(faults.filter(({ remedy }) => remedy?.kind === kind).map(({ name }) => name))].slice(0, MAX_OF_A_KIND);
  const remediesFor = (name: string) => faults.flatMap((fault) => fault.name === name && fault.remedy || []);
  const rewrite = (name: string, edit: (text: string) => string): Change[] => {
    const before = readForChange(store, name);
    return before === null || edit(before) === before ? [] : [{ name, before, text: edit(before) }];
  };
  const draft = (summary: string, plan: () => Change[]): Draft => ({
    summary,
    by: "soul",
    changes: ignoreInputErrors(() => requireDistinct(store, plan())) ?? [],
  });

  // All orphans share one proposal, because separate ones would each change the same lines of the hub.
  const orphans = namesWith("link").map((name) => notes.get(name)!);
  const linked = orphans.length === 1 ? `the orphan ${show(orphans[0].name)}` : plural(orphans.length, "orphan");
  return [
    ...orphans.length > 0 ? [draft(`Link ${linked} from the hub`, () => planHub(store, runtime, orphans))] : [],
    ...namesWith("repoint").map((name) => {
      const places = new Map(
        remediesFor(name).flatMap((remedy) => remedy.kind === "repoint" ? [[remedy.link.start, remedy.to]] : []),
      );
      const edit = (text: string): string => relink(text, name, ({ start }) => places.get(start));
      return draft(`Repoint ${plural(places.size, "link")} in ${show(name)}`, () => rewrite(name, edit));
    }),
    ...namesWith("supersede").map((name) => {
      const { by } = remediesFor(name).find((remedy) => remedy.kind === "supersede")!;
      const edit = (text: string): string => markSuperseded(store, name, text, by);
      return draft(`Mark ${show(name)} as superseded by ${show(by)}`, () => rewrite(name, edit));
    }),
    ...namesWith("renumber").map((name, index, all) => {
      const to = nextFreeName(survey, name, all.slice(0, index));
      return draft(`Renumber ${show(name)} as ${posix.basename(to)}`, () => planRenumber(survey, name, to));
    }),
    ...namesWith("rename-path").map((name) => {
      const renames = remediesFor(name).filter((remedy) => remedy.kind === "rename-path");
      const newPaths = new Map(renames.map(({ written, to }) => [written, to]));
      const edit = (text: string): string => renameInCodeSpans(notes.get(name)!, text, newPaths);
      return draft(
        `Give the new path of ${plural(renames.length, "renamed file")} in ${show(name)}`,
        () => rewrite(name, edit),
      );
    }),
    ...namesWith("split").map((name) =>
      draft(`Split ${show(name)} at its headings`, () => planSplit(survey, runtime, name))
    ),
  ].filter(({ changes }) => changes.length > 0);
}
