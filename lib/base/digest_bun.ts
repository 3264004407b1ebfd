// Loading node:crypto would add half an empty binary's time to every hook, and Web Crypto starts a thread.
declare const Bun: { CryptoHasher: { hash(algorithm: "sha256", data: string | Uint8Array, encoding: "hex"): string } };

export const sha256 = (data: string | Uint8Array): string => Bun.CryptoHasher.hash("sha256", data, "hex");
