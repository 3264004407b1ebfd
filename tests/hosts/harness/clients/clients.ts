import { claude } from "./claude.ts";
import { codex } from "./codex.ts";
import { gemini } from "./gemini.ts";

/** All that differs between the clients: how to start one, to read its requests and to call its tools. */
export const CLIENTS = { claude, codex, gemini };
