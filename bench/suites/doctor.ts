import type { Bench } from "../bench.ts";
import type { Job } from "../measure.ts";
import { wordAt } from "../notes.ts";
import { storeProject } from "./store.ts";

export function doctor(bench: Bench): void {
  const count = bench.scaled(10_000);
  // Journal entries are exempt from most checks, so a store of nothing but notes is the hard case.
  const [usual, notes, large] = [[count, 10], [count, 1], [10 * count, 1]].map(([size, every]) =>
    storeProject(bench, size, every)
  );
  const jobIn = (cwd: string): Job => ({ command: [bench.soul, "doctor"], cwd, expect: /in \d+ files\.\n$/ });
  for (const [cwd, what] of [[usual, "documents, nine in ten of them entries"], [notes, "notes"]]) {
    const floor = { command: ["rg", "-c", wordAt(300), ".soul"], cwd, expect: /\.md/ };
    bench.compare({
      name: `soul doctor, ${count} ${what}`,
      job: jobIn(cwd),
      floorName: "rg -c",
      floor,
      runs: 5,
      target: 40,
    });
  }
  bench.compare({
    name: `soul doctor, ${10 * count} notes`,
    job: jobIn(large),
    floorName: "a tenth of them",
    floor: jobIn(notes),
    runs: 1,
    target: 12,
  });
  const curate = { command: [bench.soul, "curate"], cwd: usual, expect: /proposals/ };
  bench.compare({
    name: `soul curate, ${count} documents`,
    job: curate,
    floorName: "soul doctor",
    floor: jobIn(usual),
    runs: 5,
  });
}
