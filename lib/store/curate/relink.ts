import { posix } from "node:path";
import { scanDocument } from "../../document/document.ts";
import { applyEdits } from "../../document/edits.ts";
import { encodeTarget, type Link, linksOf } from "../../document/links.ts";
import { lineEndOf } from "../front_matter.ts";
import { MARKDOWN } from "../store.ts";

/**
 * Rewrites the links for which `placeFor` gives a name in the store, so that they lead there from the document `name`.
 * `raw` keeps its line ends.
 */
export function relink(raw: string, name: string, placeFor: (link: Link) => string | undefined): string {
  const document = scanDocument(raw);
  const edits = linksOf(document).flatMap((link) => {
    const place = placeFor(link);
    if (place === undefined) return [];
    // Rooted far enough down that a place outside the store stays below the root.
    const base = "/x".repeat(place.split("../").length);
    const route = posix.relative(posix.join(base, posix.dirname(name)), posix.join(base, place)) || ".";
    const inline = place === name && link.anchor !== ""
      ? ""
      : encodeTarget(route) + (link.target.endsWith("/") ? "/" : "");
    return [{ start: link.start, end: link.end, text: link.kind === "wiki" ? place.replace(MARKDOWN, "") : inline }];
  });
  return edits.length === 0 ? raw : applyEdits(document.text, edits).text.replaceAll("\n", lineEndOf(raw));
}
