import * as v from "valibot";
import { printable } from "../base/printable.ts";
import { count, list } from "../base/schema.ts";
import { parseTimeOrAge } from "../base/time.ts";
import { openProject } from "../project/project.ts";
import { lookUp } from "../store/search/lookup.ts";
import { findSearchableStore } from "../store/store.ts";
import { defineOperation, optional, required, word } from "./operation.ts";

const DEFAULT_LIMIT = 8;

export const lookup = defineOperation({
  name: "lookup",
  summary: "Search the store, and show each document's best passage",
  example: `soul lookup "why did we drop the cache" --limit 3`,
  effect: "read",
  input: {
    query: required(v.string("must be text"), "QUERY", "Words or a question. It is plain text, with no operators"),
    limit: optional(count, "N", `How many documents. Default: ${DEFAULT_LIMIT}`),
    tag: optional(list(word), "TAG", "Only documents with this tag"),
    since: optional(word, "DATE", "Only documents created since a date, or an age such as 7d"),
  },
  positionals: ["query"],
  joinsWords: true,
  async run({ query, limit = DEFAULT_LIMIT, tag = [], since }, call) {
    const project = openProject(call);
    const nowMs = call.nowMs();
    const sinceMs = since === undefined ? undefined : parseTimeOrAge(since, nowMs);
    const store = findSearchableStore(project, call.cwd);
    if (!store) return { hits: [] };
    const options = { nowMs, progress: await call.openProgress?.("Indexing"), watch: call.watch };
    return { hits: await lookUp(store, { text: query, limit, tags: tag, sinceMs }, options) };
  },
  text: ({ hits }, _input, paint) =>
    hits.map(({ path, line, title, excerpt, superseded, superseded_by }) => {
      const note = superseded ? ` (superseded${superseded_by ? ` by ${superseded_by}` : ""})` : "";
      return `${paint("bold", printable(`${path}:${line}`))}  ${printable(title + note)}\n  ${printable(excerpt)}`;
    }).join("\n") || "Nothing in the store matches.",
});
