import { dirname, resolve } from "node:path";
import { followLinks, followLinksIfAble } from "../lib/base/paths.ts";
import type { WriteEvent } from "../lib/hosts/host.ts";
import { isDocumentName } from "../lib/project/location.ts";
import type { FileEdit } from "../lib/store/gate/host_edits.ts";
import { type Hook, requireHost } from "./hook.ts";

const UNCHECKED = "soul could not check this write, so it was refused. soul doctor says what is wrong.";

/** Allows by saying nothing, so that the host's own permission rules still apply. */
export const preWrite: Hook<WriteEvent> = async (call) => {
  const { event } = requireHost(call, "pre-write");
  const runtime = { ...call.runtime, cwd: followLinks(call.runtime.cwd) };
  // Every soul document is Markdown or text, so most edits end here.
  const edits = event.edits
    .map((edit) => ({
      ...edit,
      path: resolve(runtime.cwd, edit.path),
      from: edit.from && resolve(runtime.cwd, edit.from),
    }))
    .filter(({ path }) => isDocumentName(path) || isDocumentName(followLinksIfAble(path)));
  if (edits.length === 0) return;

  const { findGuardedByEnding, findGuardingRoot } = await import("./guarded.ts");
  async function judge(edit: FileEdit): Promise<string | undefined> {
    const root = await findGuardingRoot(runtime, [runtime.cwd, dirname(followLinksIfAble(edit.path))], edit.path);
    if (root === undefined) return undefined;
    const { judgeInProject } = await import("./judge_edit.ts");
    return judgeInProject({ ...runtime, cwd: root }, edit).catch((error) => {
      call.onFault(error);
      return UNCHECKED;
    });
  }
  for (const edit of edits) {
    const completions = edit.pathEnding === undefined ? [] : await findGuardedByEnding(runtime, edit.pathEnding);
    for (const path of completions.length > 0 ? completions : [edit.path]) {
      const reason = await judge({ ...edit, path });
      if (reason !== undefined) return void await call.reply({ kind: "deny", reason });
    }
  }
};
