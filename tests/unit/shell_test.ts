import * as fc from "fast-check";
import assert from "node:assert/strict";
import { simpleCommands } from "../../lib/facts/checks/shell.ts";
import { fuzz } from "../support/fuzz.ts";

const LINES: [string, string[][]][] = [
  ["a b && c | d; e &", [["a", "b"], ["c"], ["d"], ["e"]]],
  [`A=1 B="x y" a 'b c' "d\\"e" f\\ g "" C=2`, [["a", "b c", 'd"e', "f g", "", "C=2"]]],
  ["a >out 2>&1 <in b &>>log", [["a", "b"]]],
  ["a \\\n b # c; d\ne#f", [["a", "b"], ["e#f"]]],
  ["cat <<'E' >x && a\nb\nE\nc", [["cat"], ["a"], ["c"]]],
  ["cat <<-A <<B\n\tx\n\tA\ny\nB\nc <<< d", [["cat"], ["c"]]],
  [`git commit -m "$(cat <<'E'\nit's ) a\nE\n)" && b`, [["cat"], ["git", "commit", "-m", "$()"], ["b"]]],
  ["x=`a` y=(b c); d <(e) $((1 << 2)) ${f:-g h}\ni", [["a"], ["e"], ["d", "$()", "$((1 << 2))", "${f:-g h}"], ["i"]]],
  ["if ! a; then (b); elif c; then { d; } >x; else e; fi", [["a"], ["b"], ["c"], ["d"], ["e"]]],
  ["for x in a b; do c; done; while d; do e; done", [["c"], ["d"], ["e"]]],
  ["case $x in a|b) c;; *) d;; esac; f() { g; }", [["c"], ["d"], ["g"]]],
  ["a 'never closed; b", [["a", "never closed; b"]]],
  [String.raw`a $"b" "$" $'c\'\\'`, [["a", "b", "$", "c'\\"]]],
  ["x=${y:-'}'}; a; x=${y:-\\}; b}; x=${y:-{}; c", [["a"], ["c"]]],
  ["x=(')' a # it's\n); b", [["b"]]],
  ['a "$(case x in x) b;; esac; c)"; d', [["b"], ["c"], ["a", "$()"], ["d"]]],
  ["a <<-E\n E\nb\nE\nc", [["a"], ["c"]]],
  ["time a; coproc b; [[ -n $(c) ]]; for x in $(d); do e; done", [["a"], ["b"], ["c"], ["test"], ["d"], ["e"]]],
  ["a ${x:-$(b)} <<E\n$(c)\nE", [["a", "${x:-$(b)}"]]],
  ["$(".repeat(10_000), []],
  [`${"( ".repeat(100)}a${" )".repeat(100)}`, []],
  [`a <<E\n${"b\n".repeat(60_000)}E\nc`, [["a"], ["c"]]],
  ["a <<E ".repeat(30_000), []],
];

for (const [line, expected] of LINES) {
  Deno.test(`simpleCommands() reads ${JSON.stringify(line.slice(0, 60))}`, () => {
    assert.deepEqual(simpleCommands(line), expected);
  });
}

Deno.test("simpleCommands() gives back any words that were quoted", async () => {
  const quote = (word: string): string => `'${word.replaceAll("'", "'\\''")}'`;
  await fuzz(
    fc.property(fc.array(fc.string({ unit: "binary-ascii" }), { minLength: 1 }), (words) => {
      assert.deepEqual(simpleCommands(words.map(quote).join(" ")), [words]);
    }),
    1000,
  );
});
