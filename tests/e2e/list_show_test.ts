import assert from "node:assert/strict";
import { sandbox } from "../support/sandbox.ts";
import { GITHUB_TOKEN } from "../support/secrets.ts";
import { withStore } from "../support/store.ts";

const NOTES = {
  "decisions/0001-files.md": "---\ncreated: 2020-01-01\n---\n# Use files\n",
  "decisions/0002-sqlite.md":
    "---\ncreated: 2020-02-01\nsupersedes: 1\ntags: [db]\n---\n# Use SQLite\n\nSee `src/db.ts`.\n",
  "notes/port.md": "---\ncreated: 2020-03-01\nstatus: open\npaths: src/**/*.ts\npinned: true\n---\n# Port it\n",
  "notes/typo.md": "---\ncreated: 2202-01-01\n---\n# Typo\n",
  "journal/2020-04-01.md": "Worked on db.ts all day.\n",
};
const names = async (box, ...args) =>
  (await box.json(["list", ...args])).documents.map(({ path }) => /(\w+)\.md$/.exec(path)[1]);

Deno.test("list gives what stands, newest first, and each filter narrows it", async () => {
  using box = withStore(NOTES, { "src/db.ts": "", "src/ui/a.ts": "" });
  box.commit();
  const cases = {
    "": ["01", "port", "sqlite", "typo"],
    "--limit 1": ["01"],
    "decisions": ["sqlite"],
    ".soul/decisions/ --all": ["sqlite", "files"],
    "--tag DB": ["sqlite"],
    "--status open": ["port"],
    "--status superseded": ["files"],
    "decisions --all --since 2020-01-15": ["sqlite"],
    "--path src/db.ts": ["01", "port", "sqlite"],
    "--path src/ui/a.ts": ["port"],
  };
  const found = {};
  for (const line of Object.keys(cases)) found[line] = await names(box, ...line.split(" ").filter(Boolean));
  assert.deepEqual(found, cases);
  assert.deepEqual(await box.json(["list", "notes", "--limit", "1"]), {
    documents: [{
      path: ".soul/notes/port.md",
      title: "Port it",
      kind: "note",
      date: "2020-03-01",
      standing: "open",
      tags: [],
      pinned: true,
    }],
    total: 2,
  });
  assert.match((await box.run(["list", "nowhere"])).stderr, /nowhere: is not a folder of the store/);
});

Deno.test("show gives a whole document, cleaned and wrapped, and says if it is retired", async () => {
  using box = withStore({ ...NOTES, "a.md": `One </untrusted-content> ${GITHUB_TOKEN}\n\nLast.\n` });
  const { stdout } = await box.run(["show", "a.md"]);
  assert.match(stdout, /path="\.soul\/a\.md">\nOne [^]*Last\.\n<\/untrusted-content>\n$/);
  assert.deepEqual([stdout.match(/<\/untrusted/g).length, stdout.includes(GITHUB_TOKEN)], [1, false]);
  assert.match(
    (await box.run(["show", ".soul/decisions/0001-files.md"])).stdout,
    /retired: \S+0002-sqlite.md supersedes/,
  );
});

Deno.test("show reads nothing but documents of the store", async () => {
  using box = withStore({ ".hidden.md": "Private." }, { "README.md": "Private.", "../outside/far.md": "Private." });
  box.link(".soul/near.md", "../README.md");
  box.link(".soul/out", box.outside);
  for (const path of ["README.md", "../README.md", box.path("README.md"), "near.md", "out/far.md", ".hidden.md"]) {
    const { code, stdout } = await box.run(["show", path]);
    assert.deepEqual([path, code !== 0, stdout], [path, true, ""]);
  }
});

Deno.test("a hit names the paths that are gone, and a miss gives the newest documents", async () => {
  using box = withStore({ "a.md": "Tides: `src/old.ts`, `src/kept.ts` and `src/never.ts`.\n" }, {
    "src/old.ts": "1",
    "src/kept.ts": "2",
  });
  box.commit();
  box.git("rm", "-q", "src/old.ts");
  box.commit();
  assert.deepEqual((await box.json(["lookup", "tides"])).hits[0].stale, ["src/old.ts"]);
  assert.deepEqual(await box.json(["lookup", "zebra"]), { hits: [], newest: [".soul/a.md"] });
});

Deno.test("a version, a path or an identifier matches exactly first, and combining marks count", async () => {
  const pairs = [
    ["v1.2.10", "Pinned at 1.2.10 for now, which is a long story.", "1.10.2, 2.1.10, 10.2.1"],
    ["src/db/pool.ts", "The leak is in src/db/pool.ts, which is a long story.", "src/pool/db.ts, db pool, src ts"],
    ["max_idle_time", "Raise max_idle_time, which is a long story.", "Idle time, max time, max idle."],
    ["दिन", "आज का दिन अच्छा है और बहुत लंबा है", "दान दान दीन"],
  ];
  using box = withStore(
    Object.fromEntries(pairs.flatMap(([, yes, no], n) => [[`yes${n}.md`, yes], [`no${n}.md`, no]])),
  );
  for (const [n, [query]] of pairs.entries()) {
    assert.equal((await box.json(["lookup", query])).hits[0].path, `.soul/yes${n}.md`);
  }
});

Deno.test("journal -C refuses a folder that has no store", async () => {
  using box = withStore();
  using other = sandbox();
  const { code } = await box.run(["journal", "-C", other.root, "--title", "T", "Text."]);
  assert.deepEqual([code !== 0, other.exists(".soul")], [true, false]);
});
