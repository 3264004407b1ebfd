// Block quotes and list items, as CommonMark 0.31 nests them. They decide which lines can be headings and fences.
import { matchAt } from "../base/matches.ts";

/** A place in one line. `column` counts a tab as reaching the next multiple of four. */
export interface Cursor {
  readonly line: string;
  offset: number;
  column: number;
  /** The next character that is not a space or a tab, and how many columns ahead it is. */
  next: number;
  indent: number;
}

export interface Container {
  /** How far an item's content is indented; 0 for a block quote. */
  readonly width: number;
  isEmpty: boolean;
}

export const CODE_INDENT = 4;
const LIST_MARKER = /(?:[-+*]|(\d{1,9})[.)])(?=[ \t]|$)/y;
const BLANK_REST = /[ \t]*$/y;

function findNext(cursor: Cursor): void {
  let { offset, column } = cursor;
  for (;; offset++) {
    const character = cursor.line[offset];
    if (character === " ") column++;
    else if (character === "\t") column += 4 - column % 4;
    else break;
  }
  cursor.next = offset;
  cursor.indent = column - cursor.column;
}

export function startCursor(line: string): Cursor {
  const cursor = { line, offset: 0, column: 0, next: 0, indent: 0 };
  findNext(cursor);
  return cursor;
}

export function isBlank({ line, next }: Cursor): boolean {
  return next >= line.length;
}

/** May stop part of the way through a tab. */
function advance(cursor: Cursor, columns: number): void {
  const target = cursor.column + columns;
  while (cursor.column < target) {
    const reach = cursor.column + (cursor.line[cursor.offset] === "\t" ? 4 - cursor.column % 4 : 1);
    if (reach <= target) cursor.offset++;
    cursor.column = Math.min(reach, target);
  }
  if (cursor.offset > cursor.next) findNext(cursor);
  else cursor.indent -= columns;
}

function passQuoteMarker(cursor: Cursor): boolean {
  if (cursor.indent >= CODE_INDENT || cursor.line[cursor.next] !== ">") return false;
  advance(cursor, cursor.indent + 1);
  if (cursor.indent > 0) advance(cursor, 1);
  return true;
}

/** Whether the line stays inside `container`; if so, the cursor moves past its prefix. */
export function continueContainer(cursor: Cursor, container: Container): boolean {
  if (container.width === 0) return passQuoteMarker(cursor);
  if (isBlank(cursor)) return !container.isEmpty;
  if (cursor.indent < container.width) return false;
  advance(cursor, container.width);
  return true;
}

/** The container that starts at the cursor, if any; the cursor moves past its marker. */
export function openContainer(cursor: Cursor, interruptsParagraph: boolean): Container | undefined {
  if (passQuoteMarker(cursor)) return { width: 0, isEmpty: true };
  const marker = matchAt(LIST_MARKER, cursor.line, cursor.next);
  if (!marker) return undefined;
  const isEmptyItem = matchAt(BLANK_REST, cursor.line, cursor.next + marker[0].length) !== null;
  if (interruptsParagraph && (isEmptyItem || Number(marker[1] ?? 1) !== 1)) return undefined;
  const markerWidth = cursor.indent + marker[0].length;
  advance(cursor, markerWidth);
  const padding = isEmptyItem || cursor.indent > CODE_INDENT ? 1 : cursor.indent;
  if (!isEmptyItem) advance(cursor, padding);
  return { width: markerWidth + padding, isEmpty: true };
}
