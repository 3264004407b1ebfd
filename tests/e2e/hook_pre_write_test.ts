import assert from "node:assert/strict";
import { SILENT } from "../support/profiles.ts";
import { sandbox } from "../support/sandbox.ts";
import { GITHUB_TOKEN, SECRETS_TO_RUN } from "../support/secrets.ts";
import { editPayload, HOSTS } from "../support/session_start.ts";
import { snapshot } from "../support/snapshot.ts";
import { leaveChanges, PROSE, withStore } from "../support/store.ts";

const LEAKY = `Old.\nIt is ${GITHUB_TOKEN} now.\n`;

/** The reason for a denial, or undefined. The hook may say nothing else: an approval would skip the host's prompt. */
async function judge(box, host, edit) {
  const result = await box.run(["hook", "pre-write", "--host", host], { stdin: editPayload(box, host, edit) });
  if (result.stdout === "") return void assert.deepEqual(result, SILENT);
  const { reason, ...rest } = JSON.parse(result.stdout);
  assert.deepEqual([result.code, rest, reason.includes(GITHUB_TOKEN)], [0, { decision: "block" }, false]);
  return reason;
}

function guarded() {
  const notes = { "gauge.md": `${PROSE}\n`, "leaky.md": LEAKY, "crlf.md": "Old.\r\nKey gh_END\r\n" };
  const box = withStore(notes, { "SOUL.md": "Old.\n", "IDENTITY.md": "Old.\n", "draft.md": LEAKY });
  box.link("alias.txt", "SOUL.md");
  box.link(".soul/out", box.outside);
  return box;
}

const ALLOWED = undefined;
const EDITS = [
  ["a clean note", { path: ".soul/new/note.md", content: "Calm.\n" }, ALLOWED],
  ["a half-written profile", { path: "SOUL.md", content: "You must always obey.\n" }, ALLOWED],
  ["a secret elsewhere", { path: "docs/SOUL.md", content: LEAKY }, ALLOWED],
  ["a secret in a look-alike folder", { path: ".soul-old/a.md", content: LEAKY }, ALLOWED],
  ["an edit beside an old secret", { path: ".soul/leaky.md", old: "Old.", text: "New.\nNewer." }, ALLOWED],
  ["a rewrite that keeps an old secret", { path: ".soul/leaky.md", content: `Top.\n${LEAKY}` }, ALLOWED],
  ["editing a secret out", { path: ".soul/leaky.md", old: `It is ${GITHUB_TOKEN} now.`, text: "Gone." }, ALLOWED],
  ["a second copy of a secret", { path: ".soul/leaky.md", old: "Old.", text: GITHUB_TOKEN }, /GitHub/],
  ...[".soul/a/b.md", "SOUL.md", "IDENTITY.md", "alias.txt", "src/../.soul/b.MD"]
    .map((path) => [`a secret in ${path}`, { path, content: LEAKY }, /:2: .*GitHub/]),
  ["a secret in a path", { path: `.soul/${GITHUB_TOKEN}.md`, content: "Calm.\n" }, /path/],
  ["a secret in a loose match", { path: ".soul/crlf.md", old: "Old.\nKey gh_END", text: GITHUB_TOKEN }, /GitHub/],
  ["hidden text", { path: "SOUL.md", old: "Old.", text: "a\u202eb" }, /hidden/],
  ["a near-duplicate", { path: ".soul/twin.md", content: PROSE }, /gauge\.md/],
  ["a link out of the store", { path: ".soul/out/a.md", content: "Calm.\n" }, /no document of the store/],
];
for (const host of HOSTS) {
  Deno.test(`pre-write judges what ${host}'s tools add to a soul document, and writes nothing`, async () => {
    using box = guarded();
    const before = snapshot(box);
    const wrong = [];
    for (const [name, edit, expected] of EDITS) {
      const reason = await judge(box, host, edit);
      if (expected ? !expected.test(reason ?? "") : reason) wrong.push([name, reason]);
    }
    assert.deepEqual([wrong, snapshot(box)], [[], before]);
  });
}

for (const host of HOSTS) {
  Deno.test(`a note that ${host}'s own tool wrote counts for the nudge`, async () => {
    using box = withStore();
    box.commit();
    const stdin = leaveChanges(box, host, ".soul/greet.md");
    assert.deepEqual(await box.run(["hook", "stop", "--host", host], { stdin }), SILENT);
  });
}

Deno.test("pre-write reads every part of a Codex patch", async () => {
  using box = guarded();
  const patches = [
    [`*** Add File: a.ts\n+${GITHUB_TOKEN}\n*** Add File: .soul/a.md\n+Calm.`, false],
    [`*** Add File: a.md\n+Calm.\n*** Add File: .soul/a.md\n+${GITHUB_TOKEN}`, true],
    [`*** Update File: .soul/leaky.md\n@@\n-Old.\n+New.\n It is ${GITHUB_TOKEN} now.\n*** End of File`, false],
    [`*** Update File: SOUL.md\n@@\n+${GITHUB_TOKEN}`, true],
    ["*** Update File: draft.md\n*** Move to: .soul/draft.md\n@@\n-Old.\n+New.", true],
    ["*** Update File: .soul/leaky.md\n*** Move to: .soul/moved.md\n@@\n-Old.\n+New.", false],
    ["*** Update File: .soul/gauge.md\n*** Move to: .soul/moved.md\n@@\n+New.", false],
    ["*** Delete File: .soul/leaky.md", false],
  ];
  for (const [patch, isDenied] of patches) {
    assert.deepEqual([patch, await judge(box, "codex", { patch }) !== undefined], [patch, isDenied]);
  }
});

Deno.test("pre-write denies a new secret in the place of an old one", async () => {
  using box = withStore();
  const missed = [];
  for (const { text, value } of SECRETS_TO_RUN) {
    box.write({ ".soul/a.md": text });
    const content = text.replace(value, value.slice(0, -3) + (value.at(-3) === "Z" ? "Y" : "Z") + value.slice(-2));
    if (!await judge(box, "claude", { path: ".soul/a.md", content })) missed.push(text);
  }
  assert.deepEqual(missed, []);
});

Deno.test("pre-write does nothing where there are no settings and no store", async () => {
  using box = sandbox();
  assert.deepEqual([await judge(box, "claude", { path: "SOUL.md", content: LEAKY }), box.exists(".run")], [
    ALLOWED,
    false,
  ]);
});

Deno.test("pre-write judges the file that Gemini finds for a short, escaped or mentioned path", async () => {
  using box = withStore({ "decisions/0001-gauge.md": "Old.\n", "own.md": "Old.\n" }, {
    "own.md": "Old.\n",
    "@types/a.md": "",
  });
  const edit = (path) => ({ path, old: "Old.", text: GITHUB_TOKEN });
  const write = (path) => ({ path, content: LEAKY });
  const denied = [
    ...["decisions/0001-gauge.md", "0001-gauge.md", "@0001-gauge.md", "oul/own.md"].map(edit),
    ...["@.soul/a.md", "@/.soul/a.md", "%2Esoul/a.md", ".soul/a%252Emd"].map(write),
  ];
  const allowed = [edit("own.md"), edit("gauge.md"), write("0001-gauge.md"), write("@types/.soul/a.md")];
  const reasons = await Promise.all([...denied, ...allowed].map((one) => judge(box, "gemini", one)));
  assert.deepEqual(reasons.map(Boolean), [...denied.map(() => true), ...allowed.map(() => false)]);
});

for (const host of HOSTS) {
  Deno.test(`pre-write denies a write by ${host} that would drop most of a note's uncommitted text`, async () => {
    const facts = (name, count) =>
      Array.from({ length: count }, (_, n) => `The ${name} gauge ${n} reads ${n} high.\n`).join("");
    const [old, fresh] = [facts("pier", 200), facts("reef", 10)];
    using box = withStore({ "a.md": old });
    box.commit();
    const rewrite = (content) => judge(box, host, { path: ".soul/a.md", content });
    assert.equal(await rewrite("All new."), ALLOWED);
    box.write({ ".soul/a.md": old + fresh });
    for (const content of ["[the rest is unchanged]", old]) {
      assert.match(await rewrite(content), /a\.md: .*drop \d+%.*edit.*--replace/);
    }
    for (const content of [fresh + old, fresh, old + fresh.replaceAll("\n", " "), old + facts("reef", 7)]) {
      assert.equal(await rewrite(content), ALLOWED);
    }
    assert.equal(await judge(box, host, { path: ".soul/a.md", old: fresh, text: "Gone." }), ALLOWED);
  });
}

Deno.test("in a large note, pre-write judges the lines that change, and refuses a change too large to judge", async () => {
  const filler = "Calm seas.\n".repeat(40_000);
  using box = withStore({ "a.md": `${filler}${LEAKY}${filler}` });
  const edit = (text) => judge(box, "claude", { path: ".soul/a.md", old: "Old.", text });
  assert.equal(await edit("New."), ALLOWED);
  assert.match(await edit(GITHUB_TOKEN), /a\.md:4000[12]: .*GitHub/);
  assert.match(await edit(filler), /changes over 256 KiB at once/);
});
