// In each store, the document that should win would lose without the part of the score that the test names.
import assert from "node:assert/strict";
import { withStore } from "../support/store.ts";

const FILLER = Object.fromEntries([1, 2, 3, 4, 5, 6].map((n) => [`filler${n}.md`, `Nothing much ${n}.\n`]));

async function rank(notes, query) {
  using box = withStore({ ...FILLER, ...notes });
  const { hits } = await box.json(["lookup", query]);
  return hits.map(({ path }) => path.slice(".soul/".length));
}

const note = (title, tag, body) => `---\ntitle: ${title}\ntags: [${tag}]\n---\n\n${body}\n`;

Deno.test("lookup ranks a word in the title above one in the tags, and that above one in the body", async () => {
  // Each note has the same best passage. With equal weights, the note that repeats the word most would come first.
  const body = (rest) => `## One\n\nThe sluice sticks.\n\n## Two\n\n${rest}`;
  const notes = {
    "body.md": note("Other", "other", body("The sluice turns.\n\n## Three\n\nThe sluice leaks.")),
    "tag.md": note("Other", "sluice", body("The winch turns slowly.")),
    "title.md": note("Sluice", "other", body("The winch turns slowly today.")),
  };
  assert.deepEqual(await rank(notes, "sluice"), ["title.md", "tag.md", "body.md"]);
});

Deno.test("lookup prefers a document that has the words in one passage to one that has them apart", async () => {
  const padding = "The tide turns twice a day. ".repeat(30);
  const notes = {
    "apart.md": `## One\n\nThe sluice is old.\n\n## Two\n\n${padding}\n\n## Three\n\nThe winch is new.\n`,
    "together.md": `## One\n\nThe sluice winch is old.\n\n## Two\n\n${padding}\n\n## Three\n\nThe rest of it is new.\n`,
  };
  assert.deepEqual(await rank(notes, "sluice winch"), ["together.md", "apart.md"]);
});
