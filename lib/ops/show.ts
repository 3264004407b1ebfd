import { SoulError } from "../base/errors.ts";
import { decodeText } from "../base/text.ts";
import { scanDocument } from "../markdown/document.ts";
import { openProject } from "../project/project.ts";
import { cleanLine, sanitise } from "../sanitise/sanitise.ts";
import { redactSecrets } from "../sanitise/secrets/find.ts";
import { safePath, wrap } from "../sanitise/wrapper.ts";
import { readCatalogue } from "../store/cards.ts";
import { buildCatalogue, type DocumentKind, readCard } from "../store/catalogue.ts";
import { landingOf } from "../store/change.ts";
import { parseNote } from "../store/note.ts";
import { placeDecision } from "../store/numbering.ts";
import { nameInStore } from "../store/plan_write.ts";
import type { Standing } from "../store/standing.ts";
import { findSearchableStore, readNoteBytes, showNote } from "../store/store.ts";
import { defineOperation, required, word } from "./operation.ts";

export interface Shown {
  readonly path: string;
  readonly title: string;
  readonly kind: DocumentKind;
  readonly standing: Standing;
  readonly superseded_by?: string;
  /** The whole document, sanitised and wrapped. */
  readonly text: string;
}

export const show = defineOperation({
  name: "show",
  summary: "Print one whole document of the store, sanitised and wrapped",
  example: "soul show decisions/0001-use-sqlite.md",
  effect: "read",
  input: { path: required(word, "PATH", "The document, from the project's root or from the store") },
  positionals: ["path"],
  run({ path: written }, call): Shown {
    const store = findSearchableStore(openProject(call), call.cwd);
    if (!store) throw new SoulError("input", "there is no store yet: run soul init");
    const { name } = placeDecision(store, nameInStore(store, written), call.nowMs());
    // A host runs this command unasked, so a link must not lead it to a file outside the store.
    landingOf(store, name);
    const bytes = readNoteBytes(store, name);
    if (!bytes) throw new SoulError("input", "is no document of the store: soul list shows them", { path: written });
    const note = parseNote(name, scanDocument(decodeText(bytes), { path: showNote(store, name) }));
    const { kind, standing, supersededBy } = readCatalogue(store, call).get(name) ??
      buildCatalogue(store, [readCard(note)]).get(name)!;
    const successor = supersededBy && redactSecrets(showNote(store, supersededBy));
    const notice = standing === "retired"
      ? `[This document is retired${successor ? `: ${successor} supersedes it` : ""}.]\n\n`
      : "";
    const path = showNote(store, name);
    return {
      path: redactSecrets(path),
      title: cleanLine(note.title),
      kind,
      standing,
      superseded_by: successor,
      text: wrap("journal", sanitise(notice + note.document.text, { isNote: true }).text, safePath(path)),
    };
  },
  text: ({ text }) => text,
});
