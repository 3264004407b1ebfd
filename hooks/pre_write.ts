import { dirname, resolve } from "node:path";
import { blockReply } from "../lib/hosts/payload.ts";
import { followLinks, isDocumentName } from "../lib/project/location.ts";
import { type Hook, requireHost } from "./hook.ts";

/** Allows by saying nothing, so that the host's own permission rules still apply. */
export const preWrite: Hook = async (call) => {
  const { host, payload } = requireHost(call, "pre-write");
  const { event } = host.registrations["pre-write"];
  if ((payload.hook_event_name ?? event) !== event) return;
  const cwd = followLinks(call.runtime.cwd);
  // Every soul document is Markdown or text, so most edits end here.
  const edits = host.readEdits(payload)
    .map((edit) => ({ ...edit, path: resolve(cwd, edit.path), from: edit.from && resolve(cwd, edit.from) }))
    .filter(({ path }) => isDocumentName(path) || isDocumentName(followLinks(path)));
  if (edits.length === 0) return;

  const { findGuardingRoot } = await import("./settings.ts");
  for (const edit of edits) {
    const root = await findGuardingRoot(call.runtime, [cwd, dirname(followLinks(edit.path))], edit.path);
    if (root === undefined) continue;
    const reason = await (await import("../lib/store/host_edits.ts")).judgeEdits({ ...call.runtime, cwd: root }, [
      edit,
    ]);
    if (reason !== undefined) return void await call.reply(blockReply(reason));
  }
};
