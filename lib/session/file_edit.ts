/** What a host's write, edit or patch tool is about to do to one file. */
export interface FileEdit {
  readonly path: string;
  /** Set if there is no such file, and the host will search the project for one whose path ends so. */
  readonly pathEnding?: string;
  /** The file that is being moved here. */
  readonly from?: string;
  /** The whole new text, for a write. */
  readonly content?: string;
  readonly replacements: readonly { readonly old: string; readonly text: string; readonly all?: boolean }[];
}
