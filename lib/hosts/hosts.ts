import { SoulError } from "../project/errors.ts";
import { suggest } from "../project/suggest.ts";
import { claude } from "./claude.ts";
import { codex } from "./codex.ts";
import { gemini } from "./gemini.ts";
import type { Host } from "./host.ts";

export const HOSTS: readonly Host[] = [claude, codex, gemini];
export const HOST_NAMES: readonly string[] = HOSTS.map(({ name }) => name);

export function findHost(name: string): Host {
  const host = HOSTS.find((candidate) => candidate.name === name.toLowerCase());
  if (!host) throw new SoulError("usage", `unknown host "${name}": ${suggest(name, HOST_NAMES)}`);
  return host;
}
