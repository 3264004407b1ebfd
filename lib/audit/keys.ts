// Loaded only when a log is signed or verified: node:crypto is slow to start.
import { createPrivateKey, createPublicKey, type KeyObject, sign, verify } from "node:crypto";
import { statSync } from "node:fs";
import { join } from "node:path";
import { messageOf, SoulError } from "../base/errors.ts";
import { readBytes } from "../base/files.ts";
import { homeFolder, readVariable, type Runtime } from "../base/runtime.ts";
import { chainText, type Entry } from "./entry.ts";

const KEY_ID = /^[a-z0-9_-]+$/;
const MAX_KEY_BYTES = 16 * 1024;

function keyPath(runtime: Runtime, id: string, extension: string): string {
  if (!KEY_ID.test(id)) throw new SoulError("settings", `key id "${id}" may hold only a-z, 0-9, _ and -`);
  const folder = readVariable(runtime, "LOA_AUDIT_KEY_DIR") ?? join(homeFolder(runtime), ".config/loa/audit-keys");
  return join(folder, `${id}.${extension}`);
}

function readKey(path: string, parse: (pem: Buffer) => KeyObject): KeyObject {
  const pem = readBytes(path, MAX_KEY_BYTES);
  if (!pem) throw new SoulError("settings", "there is no such key; LOA_AUDIT_KEY_DIR names the folder", { path });
  try {
    const key = parse(pem);
    if (key.asymmetricKeyType === "ed25519") return key;
    throw new Error(`its type is ${key.asymmetricKeyType}`);
  } catch (cause) {
    throw new SoulError("settings", `is not a usable Ed25519 key: ${messageOf(cause)}`, { path, cause });
  }
}

export function createSigner(runtime: Runtime, id: string): (entry: Entry) => Entry {
  const path = keyPath(runtime, id, "priv");
  const key = readKey(path, (pem) => createPrivateKey({ key: pem, passphrase: runtime.env.LOA_AUDIT_KEY_PASSWORD }));
  if (process.platform !== "win32" && statSync(path).mode & 0o077) {
    throw new SoulError("settings", "others have access to this private key: chmod 600 it", { path });
  }
  return (entry) => ({
    ...entry,
    signing_key_id: id,
    signature: sign(null, Buffer.from(chainText(entry)), key).toString("base64"),
  });
}

/** The checker returns what is wrong with an entry's signature, or undefined if it is valid. */
export function createSignatureChecker(runtime: Runtime): (entry: Entry, chained: string) => string | undefined {
  const keys = new Map<string, KeyObject>();
  return ({ signing_key_id: id, signature }, chained) => {
    if (typeof id !== "string" || typeof signature !== "string") return "signature or its key id was removed";
    try {
      if (!keys.has(id)) keys.set(id, readKey(keyPath(runtime, id, "pub"), createPublicKey));
    } catch (error) {
      return `cannot resolve public key: ${messageOf(error)}`;
    }
    const isValid = verify(null, Buffer.from(chained), keys.get(id)!, Buffer.from(signature, "base64"));
    return isValid ? undefined : `signature verification failed for key "${id}"`;
  };
}
