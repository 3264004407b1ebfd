// Prints how many generated credentials, and how many real documents, we and secretlint refuse.
// Usage: measure_secrets.ts [FOLDER]. Each finding in a document is listed, so that it can be labelled.
import { lintSource } from "@secretlint/core";
import { creator } from "@secretlint/secretlint-rule-preset-recommend";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { findSecrets } from "../lib/sanitise/secrets/find.ts";
import { generateCredentials } from "./credentials.ts";

const CONTEXT_CHARS = 40;

async function secretlintRefuses(content: string): Promise<boolean> {
  const { messages } = await lintSource({
    source: { content, filePath: "note.md", ext: ".md", contentType: "text" },
    options: { config: { rules: [{ id: creator.meta.id, rule: creator }] }, noPhysicFilePath: true },
  });
  return messages.length > 0;
}

async function printRates(name: string, texts: readonly string[]): Promise<void> {
  const ours = texts.filter((text) => findSecrets(text).length > 0).length;
  let theirs = 0;
  for (const text of texts) theirs += Number(await secretlintRefuses(text));
  const rate = (count: number): string => `${count} (${(100 * count / texts.length).toFixed(1)}%)`;
  console.log(`${name}: of ${texts.length}, soul refuses ${rate(ours)} and secretlint ${rate(theirs)}`);
}

/** The documents' paths, keyed by their text, so that a document which several packages ship counts once. */
function readDocuments(folder: string, documents = new Map<string, string>()): Map<string, string> {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    // The host tests install the agent clients in this folder.
    if (entry.name === ".cache") continue;
    const path = join(folder, entry.name);
    if (entry.isDirectory()) readDocuments(path, documents);
    else if (entry.isFile() && /\.md$/i.test(path) && !/^licen[cs]e/i.test(entry.name)) {
      documents.set(readFileSync(path, "utf8"), path);
    }
  }
  return documents;
}

const documents = readDocuments(process.argv[2] ?? "node_modules");
for (const [text, path] of documents) {
  for (const { start, end } of findSecrets(text)) {
    const [before, value] = [text.slice(Math.max(0, start - CONTEXT_CHARS), start), text.slice(start, end)];
    console.log(`${path}: ${JSON.stringify(`${before}«${value.slice(0, CONTEXT_CHARS)}»`)}`);
  }
}
await printRates("Package documents", [...documents.keys()]);
for (const [name, texts] of Object.entries(generateCredentials())) await printRates(`Credentials, ${name}`, texts);
