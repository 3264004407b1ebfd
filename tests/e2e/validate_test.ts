import assert from "node:assert/strict";
import { VOICE_LINE } from "../support/findings.ts";
import { VALID, withVoice } from "../support/profiles.ts";
import { sandbox } from "../support/sandbox.ts";

const FLAWED = withVoice("Never guess.");
const flawed = (paths) => Object.fromEntries(paths.map((path) => [path, FLAWED]));

async function found(box, args, options) {
  return (await box.json(["validate", ...args], options)).findings.map(({ path, rule }) => `${path} ${rule}`);
}
const picked = async (box, ...args) => (await box.json(["validate", ...args])).findings.map(({ path }) => path);

Deno.test("with no path, the project's own documents are checked in their roles", async () => {
  using box = sandbox({
    "soul.config.yaml": "soul_identity_doc: { path: docs/P.md }\ncontext: { soulPath: SOUL.md }\n",
    ...flawed(["docs/P.md", "SOUL.md", "IDENTITY.md", "other/SOUL.md"]),
  });
  assert.deepEqual(await found(box, []), ["docs/P.md prescriptive/command"]);
  assert.deepEqual(await found(box, ["SOUL.md"]), []);
  assert.deepEqual(await found(box, ["SOUL.md", "--as", "profile"]), ["SOUL.md prescriptive/command"]);
  assert.deepEqual(await picked(box, "."), ["docs/P.md", "other/SOUL.md"]);
});

Deno.test("errors fail a strict run, only front matter a warn run, and advice none", async () => {
  using box = sandbox({ "error.md": FLAWED, "advice.md": withVoice("Prefer metres."), "bare.md": "## Voice\n\nDry." });
  const cases = [["error.md", 2, 0], ["advice.md", 0, 0], ["bare.md", 2, 2], ["absent.md", 2, 2]];
  for (const [path, ...codes] of cases) {
    const runs = await Promise.all(["--strict", "--warn"].map((mode) => box.run(["validate", path, mode])));
    assert.deepEqual([path, ...runs.map(({ code }) => code)], [path, ...codes]);
  }
  assert.equal((await box.run(["validate", "--strict", "--warn"])).code, 7);
  assert.equal(box.exists(".run"), false);
});

Deno.test("stdin is checked beside files, and a missing file hides nothing", async () => {
  using box = sandbox(flawed(["a.md"]));
  assert.deepEqual(await found(box, ["absent.md", "-", "a.md"], { stdin: FLAWED }), [
    "absent.md file/unreadable",
    "stdin prescriptive/command",
    "a.md prescriptive/command",
  ]);
  assert.deepEqual(await found(box, ["-", "--as", "guardrails"], { stdin: FLAWED }), []);
  assert.deepEqual(await found(box, ["-"]), ["stdin front-matter/looks-like-guardrails"]);
});

Deno.test("a folder gives the files that git would not ignore", async (test) => {
  const paths = ["a", "a/build", "a/keep", "a/b", "a/b/c", "build", "build/x", "keep", "Temp", "x y", "[z]", "é"]
    .map((folder) => `${folder}/SOUL.md`);
  const cases = Object.entries({
    "no ignore file": {},
    "a name at any depth": { ".gitignore": "build/\ntemp\n" },
    "an anchored name": { ".gitignore": "/build\n", "a/.gitignore": "/b/c\n" },
    "a file brought back further down": { ".gitignore": "SOUL.md\n!/keep/SOUL.md\n", "a/b/.gitignore": "!SOUL.md\n" },
    "a folder brought back further down": { ".gitignore": "build/\nb\n", "a/.gitignore": "!build/\n!b\n" },
    "nothing brought back from an ignored folder": { ".gitignore": "a/\n!a/keep/\n", "a/.gitignore": "!*\n" },
    "an allow list": { ".gitignore": "*\n!*/\n!a/**/SOUL.md\n" },
    "a byte-order mark, CRLF and escapes": { ".gitignore": "\ufeffbuild\r\nx\\ y \r\n\\[z\\]\r\n# a\r\né\r\n" },
    "info/exclude": { ".git/info/exclude": "keep\nbuild\n", ".gitignore": "!/keep\n" },
  });
  for (const [name, files] of cases) {
    await test.step(name, async () => {
      using box = sandbox({ ...flawed(paths), "a/README.md": FLAWED, ...files });
      const listed = box.git("ls-files", "-zo", "--exclude-standard").split("\0").filter((path) =>
        paths.includes(path)
      );
      assert.deepEqual((await picked(box, ".")).sort(), listed.sort());
      const inside = listed.filter((path) => path.startsWith("a/"));
      if (inside.length > 0) assert.deepEqual((await picked(box, "a")).sort(), inside);
    });
  }
});

Deno.test("an ignored folder is searched when it is named, less what is ignored inside it", async () => {
  using box = sandbox({ ".gitignore": "vendor\ncache\n", ...flawed(["vendor/a/SOUL.md", "vendor/cache/SOUL.md"]) });
  assert.deepEqual(await picked(box, "vendor/"), ["vendor/a/SOUL.md"]);
  assert.equal((await box.run(["validate", "."])).code, 2);
});

Deno.test("a link in a folder is not followed out of the project", async () => {
  using box = sandbox({ "SOUL.md": VALID });
  box.write({ [`${box.outside}/SOUL.md`]: FLAWED });
  box.link("folder", box.outside);
  box.link("a/SOUL.md", `${box.outside}/SOUL.md`);
  assert.deepEqual(await found(box, ["."]), ["a/SOUL.md file/unreadable"]);
});

Deno.test("text shows the source line, with a caret that allows for tabs and wide letters", async () => {
  using box = sandbox({ "SOUL.md": withVoice("潮汐\t🌊. Never guess.") });
  assert.deepEqual((await box.run(["validate"])).stdout.split("\n"), [
    `SOUL.md:${VOICE_LINE}:8: error: in "Voice", this is a command: a profile only describes, and rules belong in ` +
    "CLAUDE.md or AGENTS.md [prescriptive/command]",
    "   16 | 潮汐 🌊. Never guess.",
    "      |          ^",
    "1 error and 0 pieces of advice in 1 file.",
    "",
  ]);
});
