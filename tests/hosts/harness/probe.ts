// A hook that records its payload, then answers as its rule says. Arguments: the probes' folder and the rule's index.
import * as fs from "node:fs";
import { join } from "node:path";

const [folder, index] = Deno.args;
const rule = JSON.parse(fs.readFileSync(join(folder, "rules.json"), "utf8"))[index];
const input = fs.readFileSync(0, "utf8");
fs.appendFileSync(join(folder, "calls.jsonl"), `${JSON.stringify({ id: rule.id, payload: JSON.parse(input) })}\n`);

const fired = join(folder, `fired-${index}`);
if (new RegExp(rule.when ?? "").test(input) && !(rule.once && fs.existsSync(fired))) {
  fs.writeFileSync(fired, "");
  if (rule.stdout) console.log(typeof rule.stdout === "string" ? rule.stdout : JSON.stringify(rule.stdout));
  if (rule.stderr) console.error(rule.stderr);
  Deno.exitCode = rule.exit ?? 0;
}
