import { type Appended, appendEvent } from "../audit/append.ts";
import { createEvent } from "../audit/entry.ts";
import { checkPayload } from "../audit/payloads.ts";
import { locateLog } from "../audit/target.ts";
import { SoulError } from "../base/errors.ts";
import { parseObject } from "../base/json.ts";
import { openProject } from "../project/project.ts";
import { defineOperation, optional, required, word } from "./operation.ts";

export interface Emitted extends Appended {
  readonly log: string;
}

const LOCK_WAIT_MS = 10_000;

export const auditEmit = defineOperation({
  name: "audit emit",
  summary: "Check a payload and append it to the audit log",
  example: `soul audit emit soul.surface "$(soul audit payload SOUL.md)"`,
  effect: "operator",
  input: {
    type: required(word, "TYPE", "soul.surface or soul.validate"),
    payload: required(word, "JSON", "The payload"),
    log: optional(word, "LOG", "The log. Default: the project's own"),
  },
  positionals: ["type", "payload", "log"],
  async run({ type, payload: json, log }, call): Promise<Emitted> {
    const payload = parseObject(json);
    if (!payload) throw new SoulError("input", "the payload is not a JSON object");
    checkPayload(type, payload);
    const target = locateLog(openProject(call), call.cwd, log);
    const event = createEvent(type, payload, call.nowMs());
    return {
      log: target.shown,
      ...await appendEvent(target, event, { runtime: call, waitMs: LOCK_WAIT_MS }),
    };
  },
  text: () => "",
  notices: ({ deferred, notices }) =>
    deferred ? [...notices, "the log is locked, so the next writer will append this event"] : notices,
});
