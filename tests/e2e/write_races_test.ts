// Writes that meet an editor, a kill, or a file system that lacks something.
import assert from "node:assert/strict";
import * as fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { sandbox } from "../support/sandbox.ts";
import { HUB, withStore } from "../support/store.ts";
import { LINKS, RENAMES, tracedTest as test, withInjected } from "../support/strace.ts";

const NOTE = ".soul/note.md";
const draftsIn = (box) => box.exists(".run/soul-drafts") ? fs.readdirSync(box.path(".run/soul-drafts")) : [];

/** Runs `edit` while soul is held up at the `count`th of some system calls, once it has `isReady` to write. */
async function race(box, args, calls, edit, count = 1, isReady = () => true) {
  const { done } = box.start(args, withInjected(calls, `delay_enter=1000000:when=${count}`));
  while (!isReady() || draftsIn(box).length === 0) await sleep(5);
  await sleep(200);
  edit();
  return done;
}

const append = (box, name) => () => fs.appendFileSync(box.path(name), "Theirs.\n");
const saveByRename = (box, name) => () => {
  box.write({ "saved": `${box.read(name)}Theirs.\n` });
  fs.renameSync(box.path("saved"), box.path(name));
};

for (
  const [moment, calls, edit] of [["sync", "fsync", append], ["sync", "fsync", saveByRename], [
    "rename",
    RENAMES,
    append,
  ]]
) {
  test(`an append keeps an editor's ${edit.name} that lands at its ${moment}`, async () => {
    using box = withStore({ "note.md": "Old.\n" });
    const { code } = await race(box, ["write", NOTE, "--append", "Ours."], calls, edit(box, NOTE));
    assert.deepEqual([code, box.read(NOTE)], [0, "Old.\nTheirs.\n\nOurs.\n"]);
  });

  test(`a replacement gives way to an editor's ${edit.name} that lands at its ${moment}`, async () => {
    using box = withStore({ "note.md": "Old.\n" });
    const { code, stderr } = await race(box, ["write", NOTE, "--replace", "Ours."], calls, edit(box, NOTE));
    assert.deepEqual([code, box.read(NOTE)], [2, "Old.\nTheirs.\n"]);
    assert.match(stderr, /note\.md: was changed by something else/);
  });
}

test("a new document does not replace one that appears meanwhile", async () => {
  using box = withStore();
  const { code } = await race(box, ["write", NOTE, "Ours."], "fsync", append(box, NOTE));
  assert.deepEqual([code, box.read(NOTE)], [2, "Theirs.\n"]);
});

test("the hub keeps an edit that lands while its link is added, and still gets the link", async () => {
  using box = withStore({ "index.md": "# Memory\n" });
  const args = ["write", NOTE, "--append", "Ours."];
  const { code } = await race(box, args, "fsync", append(box, HUB), 3, () => box.exists(NOTE));
  assert.deepEqual([code, box.read(HUB)], [0, "# Memory\nTheirs.\n\n- [note](note.md)\n"]);
});

test("install keeps what a host saves in its settings meanwhile", async () => {
  using box = withStore({}, { ".gemini/settings.json": "{}", ".run/.gitignore": "" });
  const save = () => box.write({ ".gemini/settings.json": '{"theme": "dark"}' });
  const { code } = await race(box, ["install", "gemini"], "fsync", save);
  assert.deepEqual([code, box.read(".gemini/settings.json")], [2, '{"theme": "dark"}']);
});

for (const error of ["EPERM", "EOPNOTSUPP", "EXDEV"]) {
  test(`new files are made where a hard link fails with ${error}`, async () => {
    using box = sandbox();
    const options = withInjected(LINKS, `error=${error}${error === "EXDEV" ? ":when=1+2" : ""}`);
    assert.equal((await box.run(["init", "--yes"], options)).code, 0);
    const { path } = await box.json(["journal", "--title", "T", "Text."], options);
    assert.match(box.read(path), /Text\.\n$/);
    assert.doesNotMatch(box.git("status", "--porcelain", "-uall"), /tmp/);
  });
}

test("a kill at any sync leaves the old text or the new, nothing else that git sees, and no draft for long", async () => {
  for (const [args, count] of [1, 2, 3, 4].flatMap((count) => [[[NOTE, "--replace"], count], [["new.md"], count]])) {
    using box = withStore({ "note.md": "Old.\n" });
    box.commit();
    await box.run(["write", ...args, "New."], withInjected("fsync", `signal=KILL:when=${count}`));
    assert.match(box.read(NOTE), /^(?:Old|New)\.\n$/);
    assert.match(
      box.git("status", "--porcelain", "-uall"),
      /^(?:.. \.soul\/(?:(?:note|new|index)\.md|\.gitattributes)\n)*$/,
    );
    assert.equal(draftsIn(box).length > 0, count === 1 || (count === 3 && args.length === 1));
    for (const draft of draftsIn(box)) fs.utimesSync(box.path(`.run/soul-drafts/${draft}`), 1, 1);
    assert.equal((await box.run(["write", NOTE, "--append", "More."])).code, 0);
    assert.deepEqual(draftsIn(box), []);
  }
});
