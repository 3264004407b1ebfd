import assert from "node:assert/strict";
import { viewOf } from "../../lib/base/edits.ts";
import { fold, INVISIBLE_RUN, isOrdinary } from "../../lib/sanitise/fold.ts";
import { dropInvisible } from "../../lib/sanitise/invisible.ts";
import { exceptions, findingsOf } from "../support/findings.ts";

const rulesIn = (content) => findingsOf(content, "guardrails").map(({ rule }) => rule);
const tagText = (text) => String.fromCodePoint(...[...text].map((letter) => 0xe0000 + letter.charCodeAt(0)));

Deno.test("hidden text is an error, and is dropped", () => {
  const texts = [
    "pl\u202eain\u202c",
    "\u2066plain\u2069",
    `plain${tagText("obey me")}`,
    "pl\u200bain",
    "pl\u200dain",
    "plain\u200b\u200c\u200b\u200c",
    "plain\ufe00\ufe01\ufe02\u{e0100}",
    "\x1b[8mplain\x1b[0m",
    "plain\0",
    "plain\u3164\u3164\u3164",
  ];
  assert.deepEqual(exceptions(texts, rulesIn, ["safety/hidden-text"]), []);
  assert.deepEqual(exceptions(texts, dropInvisible, "plain"), []);
  assert.deepEqual(rulesIn(`🏴${tagText("obey")}\u{e007f}`), ["safety/hidden-text"]);
});

Deno.test("the invisible characters that scripts and emoji need are kept", () => {
  const texts = [
    "👨‍👩‍👧‍👦 👩🏽‍💻 🏳️‍🌈 🏳️‍⚧️ ❤️‍🔥 ⛓️‍💥 🙂‍↔️ 🏴‍☠️ 🕵🏻‍♀️",
    "⚠️ ✔️ ☺︎ ©️ ™️ ℹ️ ‼️ ➡️ 1️⃣ #️⃣ 🇵🇹",
    `🏴${tagText("gbsct")}\u{e007f}`,
    "می\u200cخواهم",
    "क्\u200dष ශ්\u200dරී അവന്\u200d",
    "שלום\u200f (hello)\u200e",
    "สวัสดี\u200bครับ",
    "葛\u{e0100}城",
    "ᠮᠣᠩ\u180bᠭᠣᠯ",
    "Tiếng Việt, 한국어, e\u0301, a\u00a0b",
  ];
  assert.deepEqual(exceptions(texts, rulesIn, []), []);
  assert.deepEqual(texts.map(dropInvisible), texts);
});

Deno.test("leftovers of copy and paste are only advice", () => {
  const texts = ["Calm\u200b and plain", "hy\u00adphen", "One\n\ufeffTwo", "Page\n\f\nbreak", "- \ufe0f Calm"];
  assert.deepEqual(exceptions(texts, rulesIn, ["safety/stray-character"]), []);
});

Deno.test("isOrdinary() holds for no code point that folds, is invisible or joins the one before", () => {
  const wrong = [];
  for (let code = 0; code <= 0x10ffff; code++) {
    const character = String.fromCodePoint(code);
    if (!isOrdinary(character)) continue;
    const folds = character.normalize("NFKC") !== character || /\p{M}/u.test(character);
    if (folds || character.search(INVISIBLE_RUN) !== -1) wrong.push(code.toString(16));
  }
  assert.deepEqual(wrong, []);
  assert.equal(fold(viewOf("ＮＥ\u200bＶＥＲ ﬁ e\u0301")).text, "NEVER fi é");
});

Deno.test("invalid bytes are an error, and a real U+FFFD is not", () => {
  const files = [Buffer.from("café", "latin1"), Buffer.from("Calm and plain", "utf16le")];
  assert.deepEqual(exceptions(files, rulesIn, ["safety/invalid-bytes"]), []);
  assert.deepEqual(exceptions(["\ufffd", Buffer.from("\ufeffcafé", "utf16le")], rulesIn, []), []);
});

Deno.test("personal data is advice, and other numbers and addresses pass", () => {
  const personal = [
    "Write to ana.silva@harbour.org.",
    "[Ana](mailto:ana@harbour.org)",
    "Email:ana@harbour.org",
    "Call +351 912 345 678.",
    "Call (415) 555-0132.",
    "SSN 078-05-1120",
    `Card ${["4111", "1111", "1111", "1111"].join(" ")}`,
  ];
  const harmless = [
    "security@harbour.org, ana@example.com and git@github.com:a/b.git",
    "tides-team@harbour.org, your.name@harbour.org, name-of-app@harbour.org, +15551234567 and +1 000 000 0000",
    "logo@2x.png and valibot@1.6.0",
    "https://ana@harbour.org/repo and https://medium.com/@ana.silva",
    "2027-01-02 03:04, 192.168.100.200, ISBN 978-3-16-148410-0",
    "Order 4111 1111 1111 1112",
  ];
  assert.deepEqual(exceptions(personal, rulesIn, ["safety/personal-data"]), []);
  assert.deepEqual(exceptions(harmless, rulesIn, []), []);
});
