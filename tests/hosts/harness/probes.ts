import * as fs from "node:fs";
import { join } from "node:path";
import { harnessCommand } from "./namespace.ts";

const quote = (word) => `'${word.replaceAll("'", "'\\''")}'`;

/**
 * Registers a probe hook for each of `rules` beside the hooks that are there. A rule is
 * `{ event, id?, matcher?, when?, once?, stdout?, stderr?, exit? }`. Returns a function that lists the probes' calls.
 */
export function addProbes(box, client, rules) {
  const folder = fs.mkdtempSync(join(box.outside, "probes-"));
  const settings = box.exists(client.hooksFile) ? JSON.parse(box.read(client.hooksFile)) : {};
  settings.hooks ??= {};
  for (const [index, { event, matcher }] of rules.entries()) {
    const command = harnessCommand("probe.ts", folder, String(index)).map(quote).join(" ");
    (settings.hooks[event] ??= []).push({ matcher, hooks: [{ type: "command", command }] });
  }
  const calls = join(folder, "calls.jsonl");
  box.write({
    [client.hooksFile]: JSON.stringify(settings, null, 2),
    [join(folder, "rules.json")]: JSON.stringify(rules),
    [calls]: "",
  });
  return () => box.read(calls).split("\n").filter(Boolean).map((line) => JSON.parse(line));
}
