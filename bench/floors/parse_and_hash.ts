// The least that checking a hash chain of JSON lines can do: no canonical form, no comparison.
import { hash } from "node:crypto";
import { readFileSync } from "node:fs";

let count = 0;
for (const line of readFileSync(process.argv[2], "utf8").split("\n")) {
  if (line !== "" && JSON.parse(line) && hash("sha256", line)) count++;
}
console.log(count);
