// The text of /soul-journal, which each host wants in a file of its own kind.

export const JOURNAL_SUMMARY = "Record what this session learned in the project's journal";
export const JOURNAL_STEPS = `Record what this session learned, if any of it is worth keeping.

1. Run \`soul facts\` to see exactly what the session changed, committed and checked.
2. Decide what the next session will need: decisions and their reasons, dead ends, what is left to do. Leave out trivia,
   and anything that the repository or its history already shows. If nothing is left, say so and stop.
3. Word it yourself, briefly, for a reader who has none of this conversation.
4. Write it with \`soul journal --title "Short title" --tags a,b\`, giving the text on standard input. A decision that
   will stand goes in \`soul write decisions/its-name.md --title "..."\`.
`;
