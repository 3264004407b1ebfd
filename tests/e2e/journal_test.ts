import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { sandbox } from "../support/sandbox.ts";
import { GITHUB_TOKEN } from "../support/secrets.ts";
import { snapshot } from "../support/snapshot.ts";
import { HUB, PROSE, settle, undated, withStore } from "../support/store.ts";

const entriesOf = (box) =>
  readdirSync(box.path(".soul/journal"), { recursive: true }).filter((name) => name.endsWith(".md"));

Deno.test("an entry holds the writer's words, stamped with local time, branch, commit and session", async () => {
  using box = withStore();
  box.commit();
  const env = { CLAUDE_CODE_SESSION_ID: "abc-1", TZ: "Asia/Kolkata" };
  const { path } = await box.json(["journal", "--title", "Flaky: clock", "--tags", "a,b"], { stdin: PROSE, env });
  const [, day, time] = /^\.soul\/journal\/([\d-]{10})\/(\d{6})-flaky-clock-[\da-f]{4}\.md$/.exec(path);
  assert.match(box.read(path), new RegExp(`^created: ${day}T${time.match(/../g).join(":")}[.\\d]*\\+05:30$`, "m"));
  const commit = box.git("rev-parse", "--short=12", "HEAD").trim();
  assert.equal(
    undated(box.read(path)).replace(`"${commit}"`, commit),
    `---\ntitle: "Flaky: clock"\ntags: [a, b]\nbranch: main\ncommit: ${commit}\nsession: abc-1\n---\n\n${PROSE}\n`,
  );
  assert.equal(box.git("status", "--porcelain"), "?? .soul/journal/\n");
});

Deno.test("the first entry makes the store, outside git too, whatever script its title is in", async () => {
  using box = sandbox({}, { git: false });
  for (const title of ["潮".repeat(200), "???", "../../up"]) {
    assert.match((await box.json(["journal", "--title", title, "Text."])).path, /^\.soul\/journal\/[\d-]+\/[^/]+$/);
  }
  assert.deepEqual([entriesOf(box).length, box.exists(HUB)], [3, true]);
});

Deno.test("an entry with no words is refused", async () => {
  using box = withStore();
  const before = snapshot(box);
  for (const stdin of ["", " \r\n\t\n", "\ufeff", "---\ntags: [a]\n---\n"]) {
    assert.deepEqual([stdin, (await box.run(["journal", "--title", "T"], { stdin })).code], [stdin, 2]);
  }
  assert.equal((await box.run(["journal", "--title", "  ", "Text."])).code, 7);
  assert.deepEqual(snapshot(box), before);
});

Deno.test("a retry adds nothing but its tags, and a near-duplicate is another entry", async () => {
  using box = withStore();
  const send = (stdin, ...flags) => box.json(["journal", "--title", "Gauge", ...flags], { stdin });
  const { path } = await send(`${PROSE}\nMore.`, "--tags", "a");
  assert.deepEqual(await send(`${PROSE}\r\nMore.\r\n`), { path, outcome: "unchanged", findings: [] });
  await send(`${PROSE}\nMore.`, "--tags", "b");
  assert.match(box.read(path), /^tags: \[a, b\]$/m);
  await send(`${PROSE}\nLess.`);
  assert.equal(entriesOf(box).length, 2);
});

Deno.test("front matter that comes with an entry survives as it was written", async () => {
  using box = sandbox({}, { git: false });
  const own = "# For the board\nreviewedBy: Ann # twice\npriority: 3\n";
  const { path } = await box.json(["journal", "--title", "T"], { stdin: `---\n${own}---\nText.` });
  assert.equal(undated(box.read(path)), `---\ntitle: T\n${own}---\n\nText.\n`);
});

Deno.test("64 parallel entries give 64, and one entry sent 16 times at once gives one", async () => {
  using box = withStore();
  for (const texts of [Array.from({ length: 64 }, (_, run) => `Entry ${run}.`), Array(16).fill("Entry 64.")]) {
    const runs = texts.map((text) => box.run(["journal", "--title", "Same", text]));
    assert.deepEqual((await Promise.all(runs)).filter(({ code }) => code !== 0), []);
  }
  const bodies = entriesOf(box).map((name) => /Entry \d+/.exec(box.read(`.soul/journal/${name}`))[0]);
  assert.deepEqual([bodies.length, new Set(bodies).size], [65, 65]);
});

Deno.test("frozen, open, frozen is three entries, within one second and across time zones too", async () => {
  using box = withStore();
  const sent = [["Frozen.", "Pacific/Kiritimati"], ["Open.", "Pacific/Pago_Pago"], ["Frozen.", "Pacific/Kiritimati"]];
  for (const [text, TZ] of [...sent, ...sent.slice(1), ...sent.slice(1)]) {
    assert.equal((await box.json(["journal", "--title", "Deploys", text], { env: { TZ } })).outcome, "written");
  }
  assert.equal(entriesOf(box).length, 7);
});

Deno.test("the same words with other front matter are another entry", async () => {
  using box = withStore();
  for (const owner of ["web", "api"]) {
    await box.run(["journal", "--title", "T"], { stdin: `---\nowner: ${owner}\n---\nText.` });
  }
  assert.equal(entriesOf(box).length, 2);
});

Deno.test("a token in the branch's name is masked in the entry's stamp", async () => {
  using box = withStore();
  box.git("checkout", "-qb", `fix/${GITHUB_TOKEN}`);
  const { path } = await box.json(["journal", "--title", "T", "Text."]);
  assert.match(box.read(path), /^branch: "fix\/\[SECRET-REDACTED\]"$/m);
});

Deno.test("32 parallel appends keep every line and tag, and add one link", async () => {
  using box = withStore();
  const numbers = Array.from({ length: 32 }, (_, number) => number);
  await Promise.all(numbers.map((n) => box.run(["write", "log.md", "--append", "--tags", `t${n}`, `Line ${n}.`])));
  const found = (pattern) => box.read(".soul/log.md").match(pattern).map(Number).sort((a, b) => a - b);
  assert.deepEqual([found(/(?<=Line )\d+/g), found(/(?<=\bt)\d+/g)], [numbers, numbers]);
  assert.equal(box.read(HUB).match(/log\.md/g).length, 1);
});

for (const [start, create] of [["a store", withStore], ["no store", () => sandbox({ "README.md": "Tides\n" })]]) {
  Deno.test(`two branches from ${start} that each journal on one day merge with no conflict`, async () => {
    using box = create();
    box.commit();
    for (const branch of ["ebb", "flood"]) {
      box.git("checkout", "-qb", branch, "main");
      await box.run(["journal", "--title", "Same title", `On ${branch}.`]);
      box.commit();
    }
    box.git("merge", "-q", "--no-edit", "ebb");
    assert.equal(entriesOf(box).length, 2);
  });
}

Deno.test("an entry is no retry once another has been written by hand", async () => {
  using box = withStore();
  const send = () => box.json(["journal", "--title", "Deploys", "Frozen."]);
  const { path } = await send();
  for (const name of [path.replace(/\/[^/]+$/, "/open.md"), path.replace(/\/[^/]+$/, ".md")]) {
    await settle();
    box.write({ [name]: "Open.\n" });
    assert.equal((await send()).outcome, "written");
  }
});
