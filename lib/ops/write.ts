import * as v from "valibot";
import { SoulError } from "../base/errors.ts";
import { printable } from "../base/printable.ts";
import { list, oneLine } from "../base/schema.ts";
import { bodyOf } from "../markdown/document.ts";
import { openProject } from "../project/project.ts";
import { tryNote } from "../store/note.ts";
import { isDecisionName } from "../store/numbering.ts";
import { type Plan, planWrite } from "../store/plan_write.ts";
import { lookUp } from "../store/search/lookup.ts";
import { openStore, showNote, type Store } from "../store/store.ts";
import { writeThroughGate, type Written } from "../write/store.ts";
import { type Call, defineOperation, optional, required, toggle, word } from "./operation.ts";
import { describeWritten, isRefused, openGate, paths, readWords, tags, title } from "./words.ts";

export interface WrittenNote extends Written {
  /** For a new decision, the standing ones that are closest to it. */
  readonly related?: readonly { readonly path: string; readonly title: string }[];
}

const RELATED_COUNT = 3;
const RELATED_QUERY_CHARS = 400;

/** The writer may not know that an earlier decision covers the same ground. */
async function findRelated(store: Store, call: Call, name: string): Promise<WrittenNote["related"]> {
  const note = tryNote(store, name);
  if (!note || !isDecisionName(store, name)) return undefined;
  const text = `${note.title} ${bodyOf(note.document).slice(0, RELATED_QUERY_CHARS)}`.replace(/\bDate\b|\d/g, "");
  const query = { text, limit: RELATED_COUNT + 1, kind: "decision", withoutRetired: true } as const;
  const { hits } = await lookUp(store, query, { runtime: call, watch: call.watch });
  return hits.filter(({ path }) => path !== showNote(store, name)).slice(0, RELATED_COUNT).map(({ path, title }) => ({
    path,
    title,
  }));
}

export const write = defineOperation({
  name: "write",
  summary: "Make, append to or replace a note or a decision in the store, or change its standing",
  example: `soul write decisions/use-sqlite.md --title "Use SQLite" "One file, no server."`,
  effect: "write",
  input: {
    path: required(word, "PATH", "Such as notes/deploys.md. A new one under decisions/ gets the project's next number"),
    title: optional(title, "TITLE", "Its title"),
    tags,
    status: optional(oneLine(64), "STATUS", "Such as open, done, proposed or deprecated. An open note stays in view"),
    supersedes: optional(list(word), "PATH|NUMBER", "A document that this one replaces. Both are marked"),
    pin: toggle("Give every session its whole text"),
    unpin: toggle("Stop doing so"),
    paths,
    append: toggle("Add to the document"),
    replace: toggle("Replace its text, and keep its front matter"),
    keep_both: toggle("Write it even though it is a near-duplicate"),
    text: optional(
      v.string("must be text"),
      "TEXT",
      "Your own words, in Markdown. Default: standard input. Not needed to set only the flags above on a document that exists",
    ),
  },
  positionals: ["path", "text"],
  async run({ path, append, replace, keep_both, pin, unpin, ...given }, call): Promise<WrittenNote> {
    if (append && replace) throw new SoulError("usage", "--append and --replace contradict each other: give one");
    if (pin && unpin) throw new SoulError("usage", "--pin and --unpin contradict each other: give one");
    const project = openProject(call);
    const store = openStore(project);
    const words = { ...given, isPinned: pin || (unpin ? false : undefined), text: await readWords(given.text, call) };
    const mode = append ? "append" : replace ? "replace" : "create";
    let created: string | undefined;
    const plan = (): Plan => {
      const planned = planWrite(store, path, words, mode, call.nowMs());
      created = planned.changes[0]?.before === null ? planned.name : undefined;
      return planned;
    };
    const written = await writeThroughGate(
      store,
      await openGate(project, call, { keepBoth: keep_both }),
      call,
      plan,
      replace,
    );
    return created && written.outcome === "written"
      ? { ...written, related: await findRelated(store, call, created) }
      : written;
  },
  text(written: WrittenNote, input, paint) {
    const related = (written.related ?? []).map(({ path, title }) => printable(`  ${path}  ${title}`));
    const advice =
      "These standing decisions are closest to it. If it replaces one, run it again with only --supersedes:";
    return [describeWritten(written, input, paint), ...related.length > 0 ? [advice, ...related] : []].join("\n");
  },
  failed: isRefused,
});
