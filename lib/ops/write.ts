import { SoulError } from "../base/errors.ts";
import { openProject } from "../project/project.ts";
import { planWrite } from "../store/plan_write.ts";
import { openStore } from "../store/store.ts";
import { writeThroughGate } from "../write/store.ts";
import { defineOperation, optional, required, toggle, word } from "./operation.ts";
import { describeWritten, isRefused, openGate, readWords, tags, text, title } from "./words.ts";

export const write = defineOperation({
  name: "write",
  summary: "Make, append to or replace a note or a decision in the store",
  example: `soul write decisions/use-sqlite.md --title "Use SQLite" "One file, no server."`,
  effect: "write",
  input: {
    path: required(word, "PATH", "Inside the store, such as notes.md. A new one under decisions/ gets the next number"),
    title: optional(title, "TITLE", "Its title"),
    tags,
    append: toggle("Add to the document"),
    replace: toggle("Replace its text, and keep its front matter"),
    keep_both: toggle("Write it even though it is a near-duplicate"),
    text,
  },
  positionals: ["path", "text"],
  async run({ path, append, replace, keep_both, ...given }, call) {
    if (append && replace) throw new SoulError("usage", "--append and --replace contradict each other: give one");
    const project = openProject(call);
    const store = openStore(project);
    const words = { ...given, text: await readWords(given.text, call) };
    const plan = () => planWrite(store, path, words, append ? "append" : replace ? "replace" : "create", call.nowMs());
    return writeThroughGate(store, await openGate(project, { keepBoth: keep_both }), call, plan, replace);
  },
  text: describeWritten,
  failed: isRefused,
});
