// How a document is read: its kind, date and standing, in the styles that people keep.
import assert from "node:assert/strict";
import { withStore } from "../support/store.ts";

async function listed(box) {
  const { documents } = await box.json(["list", "--all", "--limit", "999"]);
  return Object.fromEntries(documents.map((document) => [document.path.replace(".soul/", ""), document]));
}
const pick = (documents, names, key) => Object.fromEntries(names.map((name) => [name, documents[name]?.[key]]));

const STANDINGS = {
  "---\nstatus: Superseded\n---\nText.": "retired",
  "---\nstatus: done\n---\nText.": "retired",
  "---\nstatus: open\n---\nText.": "open",
  "---\nstatus: superseded by ADR-0123\n---\nText.": "retired",
  "# A\n\n## Status\n\nAccepted\n\n## Context\n\nThe old API is deprecated.": "live",
  "# A\n\n## Status\n\nAccepted\n\nSuperseded by [9. B](0999-b.md)": "retired",
  "# A\n\n## Status\n\n~~Accepted~~ Deprecated": "retired",
  "# A\n\n## Status\n\nAccepted, partly superseded by 999": "live",
  "# A\n\n* Status: rejected\n* Date: 2020-01-01": "retired",
  "# A\n\n**Status:** Outdated": "retired",
  "# A\n\nStatus: proposed | accepted | deprecated": "live",
  "# A\n\n| Key | Value |\n|---|---|\n| Status | Superseded |\n| Author | Ops |": "retired",
  "# A\n\n| Date | Status | Author |\n|---|---|---|\n| 2020-01-01 | Deprecated | Ops |": "retired",
  "# A\n\n| Task | Status | Owner |\n|---|---|---|\n| One | Done | Ops |\n| Two | Open | Ops |": "live",
  "# A\n\n> **This decision is superseded.** See the next one.": "retired",
  "# A (deprecated)\n\nText.": "retired",
  "# Remove deprecated calls\n\nDeprecated calls slow us down.": "live",
  "# A\n\n```yaml\nstatus: rejected\n```": "live",
  "# A\n\n## Options\n\nText.\n\n### Redis\n\nStatus: rejected": "live",
};
for (
  const [saved, encode] of [["as typed", String], ["with a BOM and CRLF", (t) => `\ufeff${t.replaceAll("\n", "\r\n")}`]]
) {
  Deno.test(`a document's standing is read from where its style keeps it, ${saved}`, async () => {
    const texts = Object.keys(STANDINGS);
    using box = withStore(Object.fromEntries(texts.map((text, n) => [`notes/n${n}.md`, encode(text)])));
    const documents = await listed(box);
    assert.deepEqual(
      Object.fromEntries(texts.map((text, n) => [text, documents[`notes/n${n}.md`].standing])),
      STANDINGS,
    );
    const { text } = await box.json(["primer"]);
    assert.deepEqual(
      texts.filter((_, n) => !text.includes(`- n${n}.md`)),
      texts.filter((t) => STANDINGS[t] === "retired"),
    );
  });
}

Deno.test("only a document that was in force supersedes, and an ambiguous number names nobody", async () => {
  const notes = {
    "decisions/0001-a.md": "# A",
    "decisions/0002-b.md": "# B",
    "decisions/0003-c.md": "# C",
    "decisions/0004-d.md": "# D",
    "decisions/0004-e.md": "# E",
    "decisions/0005-f.md": "# F\n\nSupersedes ADR-0001.",
    "decisions/0006-g.md": "---\nstatus: proposed\nsupersedes: 2\n---\n# G",
    "decisions/0007-h.md": "---\nstatus: rejected\nsupersedes: 3\n---\n# H",
    "decisions/0008-i.md": "---\nsupersedes: 4\n---\n# I",
  };
  using box = withStore(notes);
  const documents = await listed(box);
  assert.deepEqual(Object.keys(notes).filter((name) => documents[name].standing === "retired"), [
    "decisions/0001-a.md",
    "decisions/0007-h.md",
  ]);
  assert.equal(documents["decisions/0001-a.md"].superseded_by, ".soul/decisions/0005-f.md");
});

const KINDS = {
  "index.md": "hub",
  "journal/about.md": "entry",
  "memory/2026-03-02.md": "entry",
  "adr/0001-use-files.md": "decision",
  "adr/0002-email-template.md": "decision",
  "adr/adr-template.md": "template",
  "adr/2024-roadmap.md": "note",
  "adr/404-pages.md": "note",
  "records/ABC-ADR-0007-queues.md": "decision",
  "decisions/2021-05-04-use-queues.md": "decision",
  "notes/10-tips.md": "note",
};
Deno.test("a document's kind comes from its name, and a year or a status code is no number", async () => {
  using box = withStore(Object.fromEntries(Object.keys(KINDS).map((name) => [name, "Text.\n"])));
  assert.deepEqual(pick(await listed(box), Object.keys(KINDS), "kind"), KINDS);
});

const DATED = {
  "a.md": "---\ncreated: 2020-03-14T10:00:00Z\ndate: 2019-01-01\n---\nText.",
  "b.md": "---\ndate: 2020/03/14\n---\nText.",
  "2020-03-14-c.md": "# C\n\nDate: 2019-01-01",
  "d.md": "# D\n\nDate: 14 March 2020",
  "e.md": "# E\n\n* **Date:** March 14, 2020",
  "f.md": "# F\n\n| Key | Value |\n|---|---|\n| Date | 14.03.2020 |",
};
Deno.test("a date is read however it is spelt, and else comes from git", async () => {
  using box = withStore({ ...DATED, "g.md": "Undated." });
  box.git("add", "-A");
  box.git("commit", "-qm", "Add", "--date", "2020-03-14T12:00:00Z");
  const names = [...Object.keys(DATED), "g.md"];
  assert.deepEqual(
    pick(await listed(box), names, "date"),
    Object.fromEntries(names.map((name) => [name, "2020-03-14"])),
  );
});

Deno.test("dependency and build folders are not read, and a note that git ignores is", async () => {
  using box = withStore({
    "node_modules/pkg/a.md": "Text.",
    "site/package.json": "{}",
    "site/build/b.md": "Text.",
    "build/c.md": "Text.",
    "private/d.md": "Text.",
  }, { ".gitignore": "private/\n" });
  assert.deepEqual(Object.keys(await listed(box)).sort(), ["build/c.md", "index.md", "private/d.md"]);
});
