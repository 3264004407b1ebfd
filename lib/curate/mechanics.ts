// The proposals that software may make: none of them has a word of its own.
import { ignoreInputErrors } from "../base/errors.ts";
import { plural } from "../base/printable.ts";
import type { Runtime } from "../base/runtime.ts";
import type { StoreProblem, Survey } from "../doctor/survey.ts";
import { scanDocument } from "../markdown/document.ts";
import { type Change, readForChange } from "../store/change.ts";
import { setFields } from "../store/fields.ts";
import { planHub } from "../store/hub.ts";
import { parseNote } from "../store/note.ts";
import { type Draft, requireDistinct } from "./proposals.ts";
import { relink } from "./relink.ts";
import { planSplit } from "./split.ts";

// As much of one kind as a person will read at a sitting. The next list has the rest.
const MAX_OF_A_KIND = 50;

export function proposeMechanics(survey: Survey, runtime: Runtime, faults: readonly StoreProblem[]): Draft[] {
  const { store, notes } = survey;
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

  // One proposal for all of them, since each would change the hub under the next.
  const orphans = namesWith("link").map((name) => notes.get(name)!);
  const linked = orphans.length === 1 ? `the orphan ${orphans[0].name}` : plural(orphans.length, "orphan");
  return [
    ...orphans.length > 0 ? [draft(`Link ${linked} from the hub`, () => planHub(store, runtime, orphans))] : [],
    ...namesWith("repoint").map((name) => {
      const places = new Map(
        remediesFor(name).flatMap((remedy) => remedy.kind === "repoint" ? [[remedy.link.start, remedy.to]] : []),
      );
      const edit = (text: string): string => relink(text, name, ({ start }) => places.get(start));
      return draft(`Repoint ${plural(places.size, "link")} in ${name}`, () => rewrite(name, edit));
    }),
    ...namesWith("supersede").map((name) => {
      const { by } = remediesFor(name).find((remedy) => remedy.kind === "supersede")!;
      const edit = (text: string): string => {
        const stated = parseNote(name, scanDocument(text)).fields.superseded_by;
        return setFields(text, { status: "superseded", superseded_by: stated || by }, name);
      };
      return draft(`Mark ${name} as superseded by ${by}`, () => rewrite(name, edit));
    }),
    ...namesWith("split").map((name) => draft(`Split ${name} at its headings`, () => planSplit(survey, runtime, name))),
  ].filter(({ changes }) => changes.length > 0);
}
