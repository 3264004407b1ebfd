import { SoulError } from "../base/errors.ts";
import { suggest } from "../base/suggest.ts";
import { claude } from "./claude/host.ts";
import { codex } from "./codex/host.ts";
import { gemini } from "./gemini/host.ts";
import type { Host } from "./host.ts";

export const HOSTS: readonly Host[] = [claude, codex, gemini];
export const HOST_NAMES: readonly string[] = HOSTS.map(({ name }) => name);

export function findHost(name: string): Host {
  const host = HOSTS.find((candidate) => candidate.name === name.toLowerCase());
  if (!host) throw new SoulError("usage", `unknown host "${name}": ${suggest(name, HOST_NAMES)}`);
  return host;
}
