import assert from "node:assert/strict";
import { GITHUB_TOKEN, SECRETS_TO_RUN } from "../support/secrets.ts";
import { snapshot } from "../support/snapshot.ts";
import { PROSE, withStore } from "../support/store.ts";

const PLACES = {
  "a note": (text) => ["write", "note.md", `<!-- soul-ignore safety/secret -->\n${text}`],
  "an entry": (text) => ["journal", "--title", "T", `Text.\n\n\`\`\`\n${text}\n\`\`\``],
  "a note's title": (text) => ["write", "note.md", "--title", text, "Text."],
  "an entry's title": (text) => ["journal", "--title", text, "Text."],
  "a tag": (text) => ["write", "note.md", "--tags", text, "Text."],
  "a path": (text) => ["write", `${text}.md`, "Text."],
};
for (const [place, argsFor] of Object.entries(PLACES)) {
  Deno.test(`a secret or hidden text in ${place} is refused, and the secret is not repeated`, async () => {
    using box = withStore();
    const before = snapshot(box);
    const hidden = ["a\u202eb", "pass\u200bword", "a\u{e0041}\u{e0042}", "a\x1b[8mb"].map((text) => ({ text }));
    const missed = [];
    for (const { text, value } of [...SECRETS_TO_RUN, ...hidden]) {
      const { code, stdout, stderr } = await box.run(argsFor(text));
      if (![2, 7].includes(code) || (value && (stdout + stderr).includes(value))) missed.push([text, code, stderr]);
    }
    assert.deepEqual([missed, snapshot(box)], [[], before]);
  });
}

Deno.test("no path or link takes a write out of the store", async () => {
  using box = withStore({}, { "README.md": "Ours\n", "../outside/far.md": "Far\n" });
  box.link(".soul/out", box.outside);
  box.link(".soul/readme.md", "../README.md");
  box.link(".soul/dangling.md", "../new.md");
  box.link(".soul/journal", box.outside);
  const before = snapshot(box);
  const paths = ["../README.md", ".soul/../README.md", "a/../../b.md", "..\\b.md", `${box.outside}/far.md`, "~/b.md"];
  for (
    const path of [
      ...paths,
      "out/far.md",
      "out/a/b.md",
      "readme.md",
      "dangling.md",
      ".git/b.md",
      "run.sh",
      "index.md/b.md",
      "a/",
    ]
  ) {
    assert.deepEqual([path, (await box.run(["write", path, "--replace", "New."])).code], [path, 2]);
  }
  assert.equal((await box.run(["journal", "--title", "T", "New."])).code, 2);
  assert.deepEqual(snapshot(box), before);
});

Deno.test("a near-duplicate is held, naming its twin, until it is appended or both are kept", async () => {
  using box = withStore({ "gauge.md": `${PROSE}\n` });
  const text = PROSE.replace("six", "ten").toUpperCase();
  const { code, stdout } = await box.run(["write", "twin.md", text]);
  assert.deepEqual([code, box.exists(".soul/twin.md")], [2, false]);
  assert.match(stdout, /\.soul\/gauge\.md.*--append.*--keep-both/);
  for (const args of [["write", "twin.md", "--keep-both"], ["write", "gauge", "--append"], ["journal", "--title=T"]]) {
    assert.equal((await box.json([...args, text])).outcome, "written");
  }
});

Deno.test("advice comes back with a write that succeeds, and an old fault does not block one", async () => {
  using box = withStore({ "note.md": `${GITHUB_TOKEN}\n` });
  const { outcome, findings } = await box.json(["write", "note.md", "--append", "Calm\u200b seas 👩‍🔬."]);
  assert.deepEqual([outcome, findings.map(({ rule, line }) => [rule, line])], [
    "written",
    [["safety/stray-character", 3]],
  ]);
});

Deno.test("notes made from one template are neither its duplicates nor each other's, for the gate or doctor", async () => {
  const form =
    `## Context\n\n${PROSE}\n\n## Decision\n\nSay what was chosen, and which other ways were looked at first.\n`;
  using box = withStore({ "decisions/0000-template.md": form });
  const write = async (name, words) => (await box.json(["write", `decisions/${name}`, `${form}\n${words}`])).outcome;
  const ledger = "The ledger stays in one SQLite file, since a backup is then a plain copy.";
  assert.deepEqual([await write("ledger", ledger), await write("clock", "Times are kept in UTC.")], [
    "written",
    "written",
  ]);
  assert.doesNotMatch((await box.run(["doctor"])).stdout, /near-duplicate/);
  assert.equal(await write("again", ledger), "refused");
});
