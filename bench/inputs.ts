// Seeded text, so that every run times the same input.

export const ENABLED = "soul_identity_doc:\n  enabled: true\n  surface_max_chars: 6000\n";

const SUBJECTS = [
  "The harbour gauge",
  "Our release",
  "Each table",
  "The parser",
  "A small `cache`",
  "**The crew**",
  "Tidepool",
  "Test data",
  "In winter, the survey",
];
const VERBS = ["reports", "keeps", "follows", "explains", "rarely changes", "is built around", "grew out of"];
const OBJECTS = ["the spring tide", "a printed almanac", "every datum, in metres", "its own history", "the old API"];
const ENDINGS = [
  ".",
  ", and says so plainly.",
  " (see [the notes](docs/notes.md)).",
  " — slowly.",
  ", as it did in 2019.",
];

/** Numbers from 0 up to 1, the same for the same seed. */
export function seeded(seed: number): () => number {
  let state = seed + 1;
  return () => (state = state * 48271 % 2147483647) / 2147483647;
}

export function prose(chars: number, random: () => number): string {
  const pick = (words: readonly string[]): string => words[Math.floor(random() * words.length)];
  let text = "";
  while (text.length < chars) {
    text += `${pick(SUBJECTS)} ${pick(VERBS)} ${pick(OBJECTS)}${pick(ENDINGS)}${
      pick([" ", " ", "\n", "\n\n", "\n- "])
    }`;
  }
  return text.replace(/[\s-]+$/, "");
}

export function profileAround(bodyOf: (title: string) => string): string {
  const sections = ["What I am", "What I am not", "Voice", "Discipline", "Influences"]
    .map((title) => `## ${title}\n\n${bodyOf(title)}\n`);
  return `---\nschema_version: "1.0"\nidentity_for: this-repo\nlast_updated: 2027-01-02\n---\n\n${sections.join("\n")}`;
}

/** A valid profile of about `chars` characters. */
export function profile(chars: number, seed = 0): string {
  const random = seeded(seed);
  return profileAround(() => prose(chars / 5, random));
}

/** A start payload with a session id that has not been seen before. */
export function startPayload(cwd: string, event = "SessionStart", sessionId: string = crypto.randomUUID()): string {
  return JSON.stringify({
    session_id: sessionId,
    transcript_path: `${cwd}/.git/${sessionId}.jsonl`,
    cwd,
    hook_event_name: event,
    source: "startup",
  });
}
