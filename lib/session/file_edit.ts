/** What a host's write, edit or patch tool is about to do to one file. */
export interface FileEdit {
  readonly path: string;
  /** The file that is being moved here. */
  readonly from?: string;
  /** The whole new text, for a write. */
  readonly content?: string;
  readonly replacements: readonly { readonly old: string; readonly text: string; readonly all?: boolean }[];
}
