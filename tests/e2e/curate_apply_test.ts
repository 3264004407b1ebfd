import assert from "node:assert/strict";
import * as fs from "node:fs";
import { approve, faults, filesIn, hub, proposals, prose } from "../support/curation.ts";
import { callTool } from "../support/faults.ts";
import { sandbox } from "../support/sandbox.ts";
import { snapshot } from "../support/snapshot.ts";
import { CANNOT_TRACE, injecting } from "../support/strace.ts";
import { answer, terminalTest as test } from "../support/terminal.ts";

const SECTIONS = ["one", "two"].map((word) => `## ${word}\n\n### In ${word}\n\n${prose(word, 250)}\n`);
const STORE = {
  ".soul/index.md": hub("a.md", "big.md"),
  ".soul/a.md": "# A\n\nSee [it](big.md#in-two).\n",
  ".soul/big.md": `# Big\n\n${SECTIONS.join("\n")}`,
};
const KILLS = { skipReason: CANNOT_TRACE };

const applyArgs = async (box) => ["curate", "apply", (await proposals(box))[0].id];

/** Has the kernel send SIGKILL, or fail, as soul syncs for the `count`th time: before and after each file appears. */
const atSync = (count, effect = "signal=KILL") => ({ wrapper: injecting("fsync", `${effect}:when=${count}`) });

async function splitWhole() {
  using box = sandbox(STORE);
  await approve(box, await applyArgs(box));
  return filesIn(box);
}

/** A sandbox whose split was killed as soon as `isFarEnough`. */
async function killSplit(isFarEnough) {
  for (let count = 1;; count++) {
    const box = sandbox(STORE);
    box.commit();
    const { code } = await answer(box, await applyArgs(box), "y", atSync(count));
    if (code === 137 && isFarEnough(box)) return box;
    box[Symbol.dispose]();
    assert.equal(code, 137);
  }
}

test("apply shows the same diff as show, and y applies it", async () => {
  using box = sandbox({ ".soul/index.md": hub("a.md"), ".soul/a.md": "Old.\n" });
  const { id } = await box.json(["curate", "propose", "a.md", "New."]);
  const { diff } = await box.json(["curate", "show", id]);
  const screen = await approve(box, ["curate", "apply", id]);
  assert.ok(screen.replace(/^│ {2}/gm, "").includes(diff), screen);
  assert.deepEqual([box.read(".soul/a.md"), await proposals(box)], ["New.\n", []]);
});

for (const key of ["n", "Enter", "C-c", "Escape"]) {
  test(`${key} at the question changes nothing, and the proposal stays`, async () => {
    using box = sandbox(STORE);
    const args = await applyArgs(box);
    const before = snapshot(box, []);
    const { code, screen } = await answer(box, args, key);
    assert.match(screen, /nothing was (?:changed|written)/i);
    assert.deepEqual([code, snapshot(box, [])], [2, before]);
  });
}

Deno.test("without a terminal apply changes nothing, even with y piped in, and there is no --yes", async () => {
  using box = sandbox(STORE);
  const args = await applyArgs(box);
  const before = snapshot(box, []);
  assert.deepEqual(await box.run(args, { stdin: "y\n" }), {
    code: 2,
    stdout: "",
    stderr: "soul: soul curate apply asks a person at a terminal, and there is none: nothing was changed\n",
  });
  for (const flag of ["--yes", "-y", "--force"]) assert.equal((await box.run([...args, flag])).code, 7);
  assert.deepEqual(snapshot(box, []), before);
});

for (const script of ['echo y | "$@"', '"$@" > /dev/null']) {
  test(`in a terminal, ${script} asks nothing and changes nothing`, async () => {
    using box = sandbox(STORE);
    const before = snapshot(box);
    const { code } = await answer(box, await applyArgs(box), undefined, { wrapper: ["/bin/sh", "-c", script, "sh"] });
    assert.deepEqual([code, snapshot(box)], [2, before]);
  });
}

const CHANGES = {
  "edited": (box) => box.write({ ".soul/a.md": "Mine.\n" }),
  "removed": (box) => fs.rmSync(box.path(".soul/a.md")),
  "created": (box) => box.write({ ".soul/big/two.md": "Mine.\n" }),
  "linked out of the store": (box) => box.link(".soul/big", box.outside),
};
for (const [name, change] of Object.entries(CHANGES)) {
  for (const isDuring of [false, true]) {
    test(`a target ${name} ${isDuring ? "during" : "before"} the question refuses the whole`, async () => {
      using box = sandbox(STORE);
      const args = await applyArgs(box);
      let expected;
      const meanwhile = () => {
        change(box);
        expected = snapshot(box);
      };
      if (!isDuring) meanwhile();
      const { code, screen } = await (isDuring ? answer(box, args, "y", { meanwhile }) : answer(box, args));
      // One that leads out of the store is not even read as a proposal.
      assert.match(screen, name.startsWith("linked") && !isDuring ? /there is no proposal/ : /has changed since/);
      assert.deepEqual([code, snapshot(box)], [2, expected]);
    });
  }
}

test("killed at any write, a split is whole or absent after the next curate, and leaves no draft", async () => {
  const whole = await splitWhole();
  const outcomes = [];
  for (let count = 1;; count++) {
    using box = sandbox(STORE);
    const before = filesIn(box);
    const { code } = await answer(box, await applyArgs(box), "y", atSync(count));
    if (code === 0) break;
    assert.equal(code, 137);
    const isRecorded = (await faults(box)).includes(".run/soul-applying.json setup/interrupted");
    const isBegun = box.exists(".soul/big/one.md");
    const { stderr } = await box.run(["curate"]);
    assert.deepEqual(filesIn(box), isBegun ? whole : before);
    assert.equal(stderr !== "", isRecorded);
    outcomes.push(/finished|dropped|$/.exec(stderr)[0]);
  }
  // The record of the approval and four documents, each synced twice.
  assert.deepEqual(outcomes, ["", "dropped", "dropped", ...Array(7).fill("finished")]);
}, KILLS);

test("a disk that fills at any write leaves the store as it was", async () => {
  for (let count = 3; count <= 10; count++) {
    using box = sandbox(STORE);
    const before = filesIn(box);
    const { code } = await answer(box, await applyArgs(box), "y", atSync(count, "error=ENOSPC"));
    assert.deepEqual([code, filesIn(box), box.exists(".run/soul-applying.json")], [2, before, false]);
  }
}, KILLS);

const hasPart = (box) => box.exists(".soul/big/one.md");
const isCut = (box) => !box.read(".soul/big.md").includes("### In one");

test("after a kill, an edit to a document that is still to change undoes the rest", async () => {
  using box = await killSplit(isCut);
  box.write({ ".soul/a.md": "Mine.\n" });
  await proposals(box);
  assert.deepEqual(filesIn(box), {
    "index.md": hub("a.md", "big.md"),
    "a.md": "Mine.\n",
    "big.md": STORE[".soul/big.md"],
  });
}, KILLS);

test("after a kill, an edit to a document that was already cut loses none of its parts", async () => {
  const whole = await splitWhole();
  using box = await killSplit(isCut);
  fs.appendFileSync(box.path(".soul/big.md"), "Mine.\n");
  await proposals(box);
  assert.deepEqual(filesIn(box), { ...whole, "big.md": `${whole["big.md"]}Mine.\n` });
}, KILLS);

test("after a kill, parts stay if the split can be neither finished nor undone", async () => {
  const whole = await splitWhole();
  using box = await killSplit(isCut);
  fs.appendFileSync(box.path(".soul/big.md"), "Mine.\n");
  box.write({ ".soul/a.md": "Mine.\n" });
  await proposals(box);
  assert.deepEqual(filesIn(box), { ...whole, "big.md": `${whole["big.md"]}Mine.\n`, "a.md": "Mine.\n" });
}, KILLS);

const DISCARDS = {
  "git checkout": [isCut, (box) => box.git("checkout", "--", "."), /was undone/],
  "git stash -u": [isCut, (box) => box.git("stash", "-u"), /was dropped/],
  "git clean": [hasPart, (box) => box.git("clean", "-fd"), /was dropped/],
};
for (const [how, [isFarEnough, discard, said]] of Object.entries(DISCARDS)) {
  test(`a killed change that ${how} has discarded does not come back`, async () => {
    using box = await killSplit(isFarEnough);
    discard(box);
    const { stderr } = await box.run(["journal", "--title", "T", "Text."]);
    assert.match(stderr, said);
    assert.equal(box.git("status", "--porcelain"), "?? .soul/journal/\n");
  }, KILLS);
}

for (const move of [["checkout", "-qb", "release"], ["commit", "-q", "--allow-empty", "-m", "Other work"]]) {
  test(`a killed change is left as it is after git ${move[0]} has moved HEAD`, async () => {
    using box = await killSplit(hasPart);
    box.git(...move);
    const before = filesIn(box);
    assert.match((await box.run(["curate"])).stderr, /big\.md.*dropped, since HEAD has moved/);
    assert.deepEqual([filesIn(box), box.exists(".run/soul-applying.json")], [before, false]);
  }, KILLS);
}

test("a tool that finishes a killed change says so, even if its own write fails", async () => {
  using box = await killSplit(hasPart);
  const { isError, content } = await callTool(box, "write", { path: "a.md", text: "Other." });
  assert.equal(isError, true);
  assert.match(content[0].text, /exists already[^]*has now been finished/);
}, KILLS);

test("a killed change is finished in a project that has been moved since", async () => {
  const whole = await splitWhole();
  using box = await killSplit(hasPart);
  const moved = `${box.outside}/moved`;
  fs.renameSync(box.root, moved);
  await box.run(["curate"], { cwd: moved });
  assert.deepEqual([filesIn(box, `${moved}/.soul`), box.exists(box.root)], [whole, false]);
}, KILLS);

Deno.test("a proposal whose text has arrived some other way is no longer listed", async () => {
  using box = sandbox({ ".soul/index.md": hub("a.md"), ".soul/a.md": "Old.\n" });
  await box.run(["curate", "propose", "a.md", "New."]);
  box.write({ ".soul/a.md": "Other.\n" });
  assert.deepEqual((await proposals(box)).map(({ stale }) => stale), [true]);
  box.write({ ".soul/a.md": "New.\n" });
  assert.deepEqual(await proposals(box), []);
});
