const KIB = 1024;
const MIB = 1024 * KIB;

export const MAX_DOCUMENT_BYTES = 8 * MIB;
/** Memory use grows with the number of blocks, and 8 MiB of one-letter headings would take gigabytes. */
export const MAX_DOCUMENT_BLOCKS = 1_000_000;
/**
 * How much of one file a hook sanitises for the model. This much takes a small part of the hook's one-second budget.
 */
export const MAX_SURFACED_BYTES = 256 * KIB;
export const MAX_YAML_BYTES = 256 * KIB;
export const MAX_YAML_DEPTH = 32;
export const MAX_PAYLOAD_BYTES = 32 * MIB;
export const MAX_TRANSCRIPT_LINE_BYTES = 64 * MIB;

export function formatLimit(bytes: number): string {
  return bytes >= MIB ? `${bytes / MIB} MiB` : `${bytes / KIB} KiB`;
}
