/** Web Crypto, because loading node:crypto would add half an empty binary's time to session start. */
export async function sha256(data: string | Uint8Array): Promise<string> {
  const bytes = (typeof data === "string" ? Buffer.from(data) : data) as Uint8Array<ArrayBuffer>;
  return Buffer.from(await crypto.subtle.digest("SHA-256", bytes)).toString("hex");
}

/** Tells this process's files and records from another's. Not a secret. */
export function nonce(): string {
  return Math.random().toString(36).slice(2, 12);
}
