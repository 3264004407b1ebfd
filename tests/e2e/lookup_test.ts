import assert from "node:assert/strict";
import * as fs from "node:fs";
import { GITHUB_TOKEN, noise, SECRETS } from "../support/secrets.ts";
import { PROSE, settle, withStore } from "../support/store.ts";

async function hitsFor(box, ...args) {
  const { code, stdout, stderr } = await box.run(["lookup", "--json", ...args]);
  assert.deepEqual([args, code, stderr], [args, 0, ""]);
  return JSON.parse(stdout).hits;
}
const found = async (box, ...args) => (await hitsFor(box, ...args)).map(({ path }) => path.slice(6, -3));
const indexOf = (box) => box.path(`.run/${fs.readdirSync(box.path(".run")).find((name) => name.endsWith(".sqlite"))}`);
const FILLER = Object.fromEntries([1, 2, 3, 4, 5, 6].map((n) => [`filler${n}.md`, `Nothing much ${n}.\n`]));

Deno.test("a hit has the title, and the line and excerpt of the best passage", async () => {
  const text = `---\ntitle: Gauge\n---\n\n${
    `${PROSE}\n\n`.repeat(9)
  }## Faults\n\nFirst.\nThe float sticks in winter.\n`;
  using box = withStore({ "a.md": text.replaceAll("\n", "\r\n") });
  const [{ score, date: _, ...hit }] = await hitsFor(box, "why", "does the float stick?");
  const excerpt = "The float sticks in winter.";
  assert.deepEqual(hit, { path: ".soul/a.md", title: "Gauge", line: 26, excerpt, standing: "live", stale: [] });
  assert.ok(score > 0);
});

// A query, and the text that it should find.
const MATCHES = [
  ["retries", "We retry twice."],
  ["parseDocument", "First parse the document."],
  ["load settings", "Call `loadSettings` once."],
  ["http client", "See HTTPClient."],
  ["max chars", "Set max_chars."],
  ["cafe", "The CAFÉ."],
  ["ｕｔｆ８", "In utf8."],
  ["数据库", "我们选择了数据库迁移。"],
  ["潮", "今日の潮は高い。"],
  ["キャッシュを消した理由", "古いキャッシュは使わない。"],
  ["redis", "改用Redis了。"],
  ["Москва", "Офис: москва."],
  ["हिन्दी", "यह हिन्दी में है।"],
  ["to be", "To be."],
];
Deno.test("lookup knows stems, identifiers, accents, Chinese and Japanese, and points at their line", async () => {
  using box = withStore(Object.fromEntries(MATCHES.map(([, text], n) => [`n${n}.md`, `Opening.\n${text}\n`])));
  const firsts = [];
  for (const [query] of MATCHES) firsts.push(await hitsFor(box, query).then(([hit]) => [hit?.excerpt, hit?.line]));
  assert.deepEqual(firsts, MATCHES.map(([, text]) => [text, 2]));
});

Deno.test("the excerpt of a long line starts near the match", async () => {
  using box = withStore({ "a.md": `${PROSE.repeat(3)} Meet at the café.\n` });
  assert.match((await hitsFor(box, "café"))[0].excerpt, /^….*café\.$/);
});

Deno.test("any query is text", async () => {
  using box = withStore({ "a.md": "The gauge.\n" });
  const forms = ['"@', "@*", "NOT @", "@ AND", "NEAR(@", "title:@", "-@", "^@", "{a}:@", "'; DROP TABLE search; @"];
  for (const form of [...forms, "@ \u0301", `@ ${"x ".repeat(30_000)}`]) {
    assert.deepEqual([form, await found(box, "--", form.replace("@", "gauge"))], [form, ["a"]]);
  }
  for (const query of ['"', "*", "()", "🌊", "\u0301"]) assert.deepEqual(await found(box, query), []);
});

Deno.test("title and tags weigh more, and superseded documents rank lower and say so", async () => {
  using box = withStore({
    ...FILLER,
    "body.md": "# Notes\n\nOne cache here.\n",
    "title.md": "---\ntitle: Cache\n---\nSome words here.\n",
    "tags.md": "---\ntags: [cache]\n---\nSome words here.\n",
    "decisions/0001-a.md": "# Queue\n\nQueue, queue.\n",
    "decisions/0002-b.md": "---\nsupersedes: 1\n---\n# Queue\n\nA queue and more words.\n",
    "decisions/0003-c.md": "# Queue\n\n## Status\n\nDeprecated\n",
  });
  assert.deepEqual(await found(box, "cache"), ["title", "tags", "body"]);
  const hits = await hitsFor(box, "queue");
  assert.deepEqual(hits.map(({ superseded, superseded_by }) => superseded_by ?? superseded), [
    undefined,
    ".soul/decisions/0002-b.md",
    true,
  ]);
  assert.match((await box.run(["lookup", "queue"])).stdout, /, superseded by /);
});

Deno.test("lookup filters by tag and date before it limits", async () => {
  using box = withStore({
    ...Object.fromEntries(Array.from({ length: 80 }, (_, n) => [`journal/2020-01-01/${n}.md`, "Tide, tide."])),
    "a.md": `---\ntags: [Ops, db]\ncreated: 2021-01-01T00:00:00Z\n---\nTide. ${PROSE}`,
    "journal/2022-01-01.md": `Tide. ${PROSE}`,
  });
  assert.deepEqual(await found(box, "tide", "--tag", "ops", "--limit", "1"), ["a"]);
  assert.deepEqual(await found(box, "tide", "--tag", "op"), []);
  assert.deepEqual(await found(box, "tide", "--since", "2021-06-01"), ["journal/2022-01-01"]);
  assert.equal((await found(box, "tide", "--limit", "70")).length, 70);
  assert.equal((await box.run(["lookup", "tide", "--since", "soon"])).code, 7);
});

Deno.test("lookup sees hand edits, checkouts, moves and deletions at once", async () => {
  using box = withStore({ "a.md": "Alpha.\n" });
  box.commit();
  const { mtime } = fs.statSync(box.path(".soul/a.md"));
  const steps = [
    [() => (box.write({ ".soul/a.md": "Bravo.\n" }), fs.utimesSync(box.path(".soul/a.md"), mtime, mtime)), []],
    [() => box.git("checkout", "."), ["a"]],
    [() => box.git("mv", ".soul/a.md", ".soul/b.md"), ["b"]],
    [() => fs.rmSync(box.path(".soul/b.md")), []],
  ];
  for (const [change, expected] of steps) {
    await settle();
    await found(box, "alpha");
    change();
    assert.deepEqual(await found(box, "alpha"), expected);
  }
});

const overwrite = (path, from) => fs.writeFileSync(path, fs.readFileSync(path).fill(0x55, from));
const DAMAGE = {
  "overwritten": (path) => overwrite(path, 0),
  "overwritten after its first pages": (path) => overwrite(path, 16_384),
  "cut short": (path) => fs.truncateSync(path, 5000),
  "read-only": (path, box) => [path, box.path(".run")].forEach((place) => fs.chmodSync(place, 0o555)),
  "a folder": (path) => (fs.rmSync(path), fs.mkdirSync(path)),
  "a link to a document": (path, box) => (fs.rmSync(path), box.link(path, box.path(".soul/a.md"))),
  "without a state folder": (
    _path,
    box,
  ) => (fs.rmSync(box.path(".run"), { recursive: true }), box.write({ ".run": "" })),
};
for (const [state, damage] of Object.entries(DAMAGE)) {
  Deno.test(`an index that is ${state} costs no results`, async () => {
    using box = withStore({ "a.md": "Alpha.\n" });
    await found(box, "alpha");
    damage(indexOf(box), box);
    box.write({ ".soul/b.md": "Alpha too.\n" });
    assert.deepEqual([await found(box, "alpha"), box.read(".soul/a.md")], [["a", "b"], "Alpha.\n"]);
    fs.chmodSync(box.path(".run"), 0o755);
  });
}

Deno.test("an index that came with a clone is thrown away", async () => {
  using other = withStore({ "a.md": "Planted.\n" });
  await found(other, "planted");
  using box = withStore({ "a.md": "Alpha.\n" });
  fs.cpSync(other.path(".run"), box.path(".run"), { recursive: true });
  assert.deepEqual([await found(box, "planted"), await found(box, "alpha")], [[], ["a"]]);
  assert.equal(box.exists(indexOf(other).replace(other.root, box.root)), false);
});

Deno.test("parallel lookups on a new index all answer", async () => {
  using box = withStore({ ...FILLER, "a.md": "Alpha.\n" });
  assert.deepEqual(await Promise.all(Array.from({ length: 8 }, () => found(box, "alpha"))), Array(8).fill(["a"]));
});

Deno.test("no hit shows a secret, a comment or a file from outside", async () => {
  const key = SECRETS.find(({ name }) => name === "a private key");
  using box = withStore({
    ...Object.fromEntries(SECRETS.map(({ text }, n) => [`n${n}.md`, `Harbour <!-- Unseen -->\n${text}\n`])),
    "title.md": `# Harbour ${GITHUB_TOKEN}\n`,
    "long.md": key.text.replace(key.value, `${`${noise(64)}\n`.repeat(40)}${noise(24)}+harbour+${noise(24)}`),
  }, { "../outside/far.md": "Harbour Unseen" });
  box.link(".soul/far.md", `${box.outside}/far.md`);
  const hits = await hitsFor(box, "harbour", "--limit", "99");
  assert.equal(hits.length, SECRETS.length + 2);
  assert.deepEqual(hits.filter((hit) => new RegExp(`${noise(8)}|Unseen`, "i").test(JSON.stringify(hit))), []);
});

Deno.test("scores do not depend on how often documents were indexed", async () => {
  using box = withStore({ "a.md": "The float sticks.\n", ...FILLER });
  const fresh = await hitsFor(box, "float");
  for (let edit = 0; edit < 3; edit++) {
    box.write({ ".soul/filler1.md": FILLER["filler1.md"] });
    assert.deepEqual(await hitsFor(box, "float"), fresh);
  }
});

Deno.test("an edit in a store too large to index afresh replaces the old text", async () => {
  const many = Array.from({ length: 60 }, (_, n) => [`note${n}.md`, `Nothing much ${n}.\n`]);
  using box = withStore({ "a.md": "The float sticks.\n", ...Object.fromEntries(many) });
  await settle();
  assert.deepEqual(await found(box, "float"), ["a"]);
  box.write({ ".soul/a.md": "The pulley sticks.\n" });
  assert.deepEqual([await found(box, "pulley"), await found(box, "float")], [["a"], []]);
});
