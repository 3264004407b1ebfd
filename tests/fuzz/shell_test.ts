import * as fc from "fast-check";
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { simpleCommands } from "../../lib/facts/checks/shell.ts";
import { fuzz, textOf } from "../support/fuzz.ts";

const word = textOf([
  ...["a", "潮", "=", "a#", "''", '""', "' ;'", "'\\'", "'\"'", '"\'"', '"\\""', '"\\a"', '"\\\\"', '"\\$"', '"\n"'],
  ...["\\ ", "\\;", "\\'", "\\\n", '"\\\n"', '")"', "'#'", "$'b'", "$'\\''", "$'\\\\'", '$"c"', '"$"', "2"],
], 3);
// `@` is a command that bash runs once. `say no` is text, and `:` stands in for any word that has to be expanded.
const FORMS = [
  ...[
    "@",
    "@; @",
    "@ && @",
    "@ # say no\n@",
    "( @ )",
    "{ @; }",
    "if @; then @; fi",
    "for i in 1; do @; done",
    "@ 2>&1",
  ],
  ...["X=1 @", "x=$( @ )", ': "$( @ )"', "case a in a) @;; esac", "case a in (a) @;; esac", "time { @; }", "! ! @"],
  ...["@ <<E\nsay no\nE\n@", "@ <<-'E'\n\tsay ' no\n\tE\n@", "@ <<-E\n E\nsay no\nE\n@", "@ <<<'say no'", "@ &&\n@"],
  ...[
    ": ${x:-'}'}; @",
    ': "${x:-"{"}"; @',
    ": ${x:-\\}; say no}; @",
    "x=(')' a); @",
    "x=(a # it's\n); @",
    ": $((1<<2)); @",
  ],
  ...["((1)); @", "[[ a < b && ( a ) ]]; @", ": ${x:-{}; @", "f() { @; }; f"],
];
const script = (depth) =>
  depth === 0
    ? fc.array(word, { maxLength: 3 }).map((words) => `say yes ${words.join(" ")} .`)
    : fc.tuple(fc.constantFrom(...FORMS), script(depth - 1), script(depth - 1))
      .map(([form, ...parts]) => form.replaceAll("@", () => parts.pop()));

Deno.test(
  "simpleCommands() finds the commands and words that bash runs",
  { ignore: Deno.build.os !== "linux" },
  async () => {
    const stub = "exec 3>&1; say() { printf '%s\\1' say \"$@\" >&3; printf '\\2' >&3; }\n";
    const property = fc.property(fc.oneof(script(1), script(2)), (line) => {
      const { status, stdout, stderr } = spawnSync("bash", ["-c", stub + line], { encoding: "utf8" });
      fc.pre(status === 0 && !/syntax|not found|warning/.test(stderr));
      const ran = stdout.split("\x02").slice(0, -1).map((words) => words.split("\x01").slice(0, -1));
      assert.deepEqual(simpleCommands(line).filter(([program]) => program === "say"), ran);
    });
    await fuzz(property, 150);
  },
);
