import assert from "node:assert/strict";
import { committed, faultsIn, placesOf } from "../support/doctor.ts";

const pair = (a, b) => committed({ "a.md": `# Alpha\n\n${a}\n`, "b.md": `# Beta\n\nFirst this.\n\n${b}\n` });

Deno.test("doctor finds merge markers, in the journal too, but not a heading's underline or an example", async () => {
  const conflict = "<<<<<<< HEAD\nOurs.\n=======\nTheirs.\n>>>>>>> side\n";
  using box = committed({
    "a.md": `# A\n\n${conflict}`,
    "b.md": "Heading\n=======\n\nText.\n",
    "c.md": `# What a conflict looks like\n\n\`\`\`\n${conflict}\`\`\`\n`,
    "journal/2027-01-02.md": `# Saturday\n${conflict}`,
  });
  assert.deepEqual(placesOf(await faultsIn(box)), [
    "a.md:3 conflict/merge-marker",
    "journal/2027-01-02.md:2 conflict/merge-marker",
  ]);
});

const OLD = "---\nstatus: accepted\n---\n# Use files\n";
for (
  const claim of [
    ...["0001-files.md", "decisions/0001-files.md", "1", '"0001"', "[0001-files]", "ADR-0001"]
      .map((name) => `---\nsupersedes: ${name}\n---\n# Use SQLite\n`),
    "# Use SQLite\n\nSupersedes [the first](0001-files.md).\n",
  ]
) {
  Deno.test(`doctor finds a decision still active despite ${/supersedes.*/i.exec(claim)[0]}`, async () => {
    using box = committed({ "decisions/0001-files.md": OLD, "decisions/0002-sqlite.md": claim });
    assert.deepEqual(placesOf(await faultsIn(box)), ["decisions/0001-files.md:2 conflict/superseded"]);
  });
}

Deno.test("doctor leaves a decision alone that says it is superseded, or whose successor is not accepted", async () => {
  using box = committed({
    "decisions/0001-a.md": "---\nstatus: superseded by 0004\n---\n# A\n",
    "decisions/0002-b.md": "# B\n\n## Status\n\nSuperseded by [D](0004-d.md)\n",
    "decisions/0003-c.md": "# C\n\n- Status: accepted\n",
    "decisions/0004-d.md": "---\nsupersedes: [1, 2]\n---\n# D\n",
    "decisions/0005-e.md": "---\nstatus: rejected\nsupersedes: 3\n---\n# E\n",
    "decisions/0006-f.md": "---\nstatus: proposed\nsupersedes: 3\n---\n# F\n",
  });
  assert.deepEqual(placesOf(await faultsIn(box)), []);
});

for (
  const [a, b] of [
    ["The upload worker times out after 30 seconds.", "The upload worker times out after 60 seconds."],
    ["Production runs on Postgres 14.2 in every region.", "Production runs on Postgres 16.1 in every region."],
    ["The mobile client talks to API v2 only.", "The mobile client talks to API v3 only."],
    ["The session cache is shared between workers.", "The session cache is not shared between workers."],
    ["We run migrations during the deploy step.", "We don't run migrations during the deploy step."],
    ["Always squash commits before merging to main.", "Never squash commits before merging to main."],
    ["A failed job is retried three times at most.", "A failed job is retried five times at most."],
    ["- The upload worker times out after **30s**", "Also, the upload worker times out after 45s."],
    ["The upload worker times\nout after 30 seconds.", "The upload worker times out after 60 seconds."],
    ["The exporter supports streaming of large files.", "The exporter does not support streaming of large files."],
  ]
) {
  Deno.test(`doctor shows both lines when another document says: ${b}`, async () => {
    using box = pair(a, b);
    const findings = await faultsIn(box);
    assert.deepEqual(placesOf(findings), ["b.md:5 conflict/contradiction"]);
    assert.match(findings[0].message, /a\.md:3/);
  });
}

for (
  const [a, b] of [
    ["The upload worker times out after 30 seconds.", "The upload worker times out after 30 seconds."],
    ["The upload worker times out after 30 seconds.", "The billing worker times out after 60 seconds."],
    ["The cache isn't shared between the workers.", "The cache is not shared between the workers."],
    ["A failed job is retried three times at most.", "A failed job is retried 3 times at most."],
    ["This was decided by the team on 2026-03-01.", "This was decided by the team on 2026-04-12."],
    ["The full discussion is in issue #12 on the tracker.", "The full discussion is in issue #97 on the tracker."],
    ["**Created:** 2026-04-04 16:18 UTC by the team", "**Created:** 2026-04-04 17:30 UTC by the team"],
    ["- Total damage rolled: 5", "- Total damage rolled: 9"],
    ["The nightly build took 12 minutes to finish.", "The nightly build took 19 minutes to finish."],
    ["This change adds 3 tables to the schema.", "This change adds 5 tables to the schema."],
    ["A worker has 2 cores and 4 GB of memory.", "A worker has 8 cores and 32 GB of memory."],
    ["The rollout is tracked in OPS-12 by the team.", "The rollout is tracked in OPS-40 by the team."],
    ["4 pitfalls are recorded in the guide.", "14 pitfalls are recorded in the guide."],
    [
      "## Status\n\nAccepted and applied in v7 of the library.",
      "## Status\n\nAccepted and applied in v8 of the library.",
    ],
    ["1. Install the dependencies with the usual command.", "2. Install the dependencies with the usual command."],
  ]
) {
  Deno.test(`doctor sees no contradiction in: ${b}`, async () => {
    using box = pair(a, b);
    assert.deepEqual(placesOf(await faultsIn(box)), []);
  });
}

Deno.test("doctor sees no contradiction with the journal, release notes or a superseded document", async () => {
  const says = (seconds) => `The upload worker times out after ${seconds} seconds.\n`;
  using box = committed({
    "a.md": `# A\n\n${says(30)}`,
    "b.md": `---\nstatus: superseded\n---\n# B\n\n${says(60)}`,
    "notes-v1.2.md": `# Then\n\n${says(10)}`,
    "journal/2027-01-02.md": `# Saturday\n\n${says(90)}`,
  });
  assert.deepEqual(placesOf(await faultsIn(box)), []);
});

const RELEASE = "A release starts from a green main branch. The captain tags the commit, waits for the signed " +
  "archives, and copies their checksums into the announcement. Staging gets the build first and soaks overnight. " +
  "If the error budget holds, the rollout proceeds region by region, with the smallest going first. Support hears " +
  "about it before customers do, and the captain stays reachable until the last region is done.\n";
const OTHER = "Invoices are drawn up at the end of the month from metered usage. Finance reviews any that differ " +
  "much from the previous period, and refunds go back to the original card. Tax is worked out by an outside " +
  "service, whose answers we keep beside each invoice so that an auditor can follow them years later. Dunning " +
  "mail goes out weekly, and an account is suspended only after a person has looked at it.\n";

for (
  const [what, twin] of [
    ["a lightly edited copy", RELEASE.replace("overnight", "for a day")],
    ["a document contained in another", `${OTHER}\n${RELEASE}`],
  ]
) {
  Deno.test(`doctor finds ${what}`, async () => {
    using box = pair(twin, RELEASE);
    const findings = await faultsIn(box);
    assert.deepEqual(placesOf(findings), ["b.md:1 store/near-duplicate"]);
    assert.match(findings[0].message, /a\.md/);
  });
}

Deno.test("doctor takes unlike documents for no twins", async () => {
  using box = pair(OTHER, RELEASE);
  assert.deepEqual(placesOf(await faultsIn(box)), []);
});

Deno.test("doctor gives each of many copies one finding, which names the others", async () => {
  using box = committed({ "a.md": RELEASE, "b.md": RELEASE, "c.md": RELEASE });
  const findings = await faultsIn(box);
  assert.deepEqual(placesOf(findings), ["b.md:1 store/near-duplicate", "c.md:1 store/near-duplicate"]);
  assert.match(findings[1].message, /a\.md.*b\.md/);
});

Deno.test("doctor sees no contradiction between files of one name in different folders", async () => {
  const says = (port) => `The service listens on port ${port}.\n`;
  using box = committed({ "api/setup.md": says(8080), "web/setup.md": says(3000) });
  assert.deepEqual(placesOf(await faultsIn(box)), []);
});
