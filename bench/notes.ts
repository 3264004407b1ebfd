// A seeded store: a Zipf vocabulary, journal entries and notes, and a hub that links the notes.
import { seeded } from "./inputs.ts";

const SYLLABLES = "ba ce di fo gu ha je ki lo mu na pe ri so tu va we xi yo zu".split(" ");
const VOCABULARY = 20_000;
const ENTRIES_PER_DAY = 20;

export function wordAt(rank: number): string {
  return [...(rank + 400).toString(20)].map((digit) => SYLLABLES[parseInt(digit, 20)]).join("");
}

export function storeFiles(count: number, noteEvery: number): Record<string, string> {
  const random = seeded(7);
  const words = (length: number): string =>
    Array.from({ length }, () => wordAt(Math.floor(VOCABULARY ** random()))).join(" ");
  const paragraph = (): string =>
    Array.from({ length: 4 }, () => `The ${words(5)} of ${words(6)}.`).join(" ") + " See `src/tide.ts`.";
  const files: Record<string, string> = {};
  const links: string[] = [];
  for (let index = 0; index < count; index++) {
    const created = new Date(Date.UTC(2010, 0, 1 + Math.floor(index / ENTRIES_PER_DAY), 9, index % ENTRIES_PER_DAY))
      .toISOString();
    const title = words(3);
    const name = index % noteEvery === 0
      ? `notes/${index % 70}/${index}.md`
      : `journal/${created.slice(0, 10)}/${created.slice(11, 19).replaceAll(":", "")}-entry-${index}.md`;
    if (index % noteEvery === 0) links.push(`- [${title}](${name})\n`);
    files[`.soul/${name}`] = `---\ntitle: ${title}\ncreated: ${created}\ntags: [${
      words(1)
    }]\n---\n\n${paragraph()}\n\n${paragraph()}\n\n${paragraph()}\n`;
  }
  return { ...files, ".soul/index.md": `# Memory\n\n- [Journal](journal/)\n${links.join("")}` };
}
