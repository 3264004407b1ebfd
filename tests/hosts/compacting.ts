// How to make each client compact its conversation.

/** Usage that fills the context window of each host's model. */
export const FULL = { claude: 990_000, codex: 265_000, gemini: 900_000 };
// Codex has a known window only for a named model.
export const OPTIONS = { codex: { model: "gpt-5.5", directTools: true } };
