import canonicalize from "canonicalize";
import { createHash } from "node:crypto";
import { fixture } from "./sandbox.ts";

export const LOG = ".run/soul-events.jsonl";
export const DAY_MS = 24 * 60 * 60 * 1000;

/** An entry's hash, computed from Loa's format without using the product's code. */
function hashOf({ signature: _signature, signing_key_id: _id, ...entry }) {
  return createHash("sha256").update(canonicalize(entry)).digest("hex");
}

export function isChained(entries) {
  return entries.every(({ prev_hash }, index) => prev_hash === (index === 0 ? "GENESIS" : hashOf(entries[index - 1])));
}

/** A sample log, moved to `daysAgo` and chained again, so that the calendar never decides whether it is rotated. */
export function redatedLog(name, daysAgo = 1) {
  const date = new Date(Date.now() - daysAgo * DAY_MS).toISOString().slice(0, 10);
  let hash = "GENESIS";
  return fixture(`profile/${name}`).toString().split("\n").map((line) => {
    if (!line.endsWith("}")) return line;
    const old = JSON.parse(line);
    const entry = { ...old, ts_utc: date + old.ts_utc.slice(10), prev_hash: hash };
    hash = hashOf(entry);
    return JSON.stringify(entry);
  }).join("\n");
}

/** The exit code and first line of `soul audit verify`. */
export async function verdict(box, args = [], options = {}) {
  const { code, stdout } = await box.run(["audit", "verify", ...args], options);
  return [code, stdout.split("\n")[0]];
}
