/** `input`: a file or value is invalid, or a write was refused. `settings` and `usage`: the call itself is wrong. */
export type ErrorKind = "input" | "settings" | "usage";

export interface ErrorPlace {
  readonly path?: string;
  readonly line?: number;
  readonly cause?: unknown;
}

/** A job that cannot be done, for a reason that the user can act on. */
export class SoulError extends Error {
  override readonly name = "SoulError";
  readonly kind: ErrorKind;
  /** The message without its place. */
  readonly reason: string;
  readonly path?: string;
  readonly line?: number;

  constructor(kind: ErrorKind, reason: string, { path, line, cause }: ErrorPlace = {}) {
    super(path === undefined ? reason : `${path}${line ? `:${line}` : ""}: ${reason}`, { cause });
    this.kind = kind;
    this.reason = reason;
    this.path = path;
    this.line = line;
  }
}

export function hasCode(error: unknown, ...codes: string[]): boolean {
  return codes.includes((error as { code?: string } | undefined)?.code ?? "");
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Runs `read` on a file that configures soul, where every fault, an unreadable file included, is a settings error. */
export function asSettingsError<T>(read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw error instanceof SoulError ? new SoulError("settings", error.reason, error) : error;
  }
}

/** For a read that is only a help: undefined if it is refused. Something else reports why. */
export function unlessRefused<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof SoulError)) throw error;
  }
}
