// What reading a transcript costs with no filter: every line is parsed.
import { readFileSync } from "node:fs";

let count = 0;
for (const line of readFileSync(process.argv[2], "utf8").split("\n")) if (line !== "" && JSON.parse(line)) count++;
console.log(count);
