import * as fc from "fast-check";
import process from "node:process";

const SECONDS = Number(process.env.FUZZ_SECONDS ?? 0);
const SEED = Number(process.env.FUZZ_SEED ?? (SECONDS > 0 ? Date.now() % 2 ** 30 : 2));

/**
 * Checks a property on the same `numRuns` cases every time. With FUZZ_SECONDS it goes on for that long, with a new seed
 * for each batch. To replay a failure, set FUZZ_SEED to the seed that it names.
 */
export async function fuzz(property, numRuns) {
  const deadline = performance.now() + SECONDS * 1000;
  let batches = 0;
  do await fc.assert(property, { seed: SEED + batches++, numRuns }); while (performance.now() < deadline);
  if (SECONDS > 0) console.log(`${batches * numRuns} cases from seed ${SEED}`);
}

/** Text of up to `maxLength` pieces, each a string or an arbitrary. */
export function textOf(pieces, maxLength) {
  const piece = fc.constantFrom(...pieces).chain((one) => typeof one === "string" ? fc.constant(one) : one);
  return fc.array(piece, { maxLength, size: "max" }).map((all) => all.join(""));
}
