/** Parses a JSON object. Returns undefined if the text is not valid JSON, or is some other kind of value. */
export function parseObject(text: string): Record<string, unknown> | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return typeof value === "object" && value !== null && !Array.isArray(value)
      ? value as Record<string, unknown>
      : undefined;
  } catch {
    return undefined;
  }
}

/** Writes the characters that a global pattern finds as `\uXXXX`, which leaves the JSON's meaning as it is. */
export function escapeInJson(json: string, characters: RegExp): string {
  return json.replace(characters, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}
