// Rewrites the destinations of a document's links, and nothing else in it.
import { posix } from "node:path";
import { applyEdits, replaceInView, viewOf } from "../base/edits.ts";
import { scanDocument } from "../markdown/document.ts";
import { encodeTarget, type Link, linksOf } from "../markdown/links.ts";
import { MARKDOWN } from "../project/include.ts";
import { isIncluded } from "../store/store.ts";

/** A name in the store, with a new anchor if the link's own would not do there. */
export type Destination = string | { readonly place: string; readonly anchor: string };

/**
 * Rewrites the links for which `placeFor` gives a name in the store, so that they lead there from the document `name`.
 * `raw` keeps its line ends.
 */
export function relink(raw: string, name: string, placeFor: (link: Link) => Destination | undefined): string {
  const document = scanDocument(raw);
  const { sourceOffset } = replaceInView(viewOf(raw), /\r\n/g, () => "\n");
  const edits = linksOf(document).flatMap((link) => {
    const destination = placeFor(link);
    if (destination === undefined) return [];
    const { place, anchor } = typeof destination === "string" ? { place: destination, anchor: undefined } : destination;
    // Both names may start with `../`, so they are joined to a made-up folder that is deep enough for either.
    const base = "/\0".repeat(Math.max(...[place, name].map((one) => one.split("../").length)));
    const route = posix.relative(posix.join(base, posix.dirname(name)), posix.join(base, place)) || ".";
    const inline = place === name && link.anchor !== ""
      ? ""
      : encodeTarget(route) + (link.target.endsWith("/") ? "/" : "");
    // A name that starts with `../` means nothing to other tools, but they all follow a relative path.
    const wiki = (isIncluded(place) ? route : place).replace(MARKDOWN, "");
    const target = link.kind === "wiki" ? wiki : inline;
    const [start, end] = [link.start, link.end].map(sourceOffset);
    const written = `#${link.anchor}`;
    return anchor !== undefined && raw.startsWith(written, end)
      ? [{ start, end: end + written.length, text: `${target}#${anchor}` }]
      : [{ start, end, text: target }];
  });
  return applyEdits(raw, edits).text;
}
