import { claude } from "./claude/host.ts";
import { codex } from "./codex/host.ts";
import { gemini } from "./gemini/host.ts";
import type { Host } from "./host.ts";

export const HOSTS: readonly Host[] = [claude, codex, gemini];
