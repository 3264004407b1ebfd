/** The text of a message, which every vendor gives as a string or as a list of parts. */
export function textOf(content) {
  if (typeof content === "string") return content;
  return (content ?? []).map((part) => part.text ?? part.encrypted_content ?? "").join("\n");
}

/** Every string in a request's body, without JSON's escapes. */
export function allText(value) {
  if (typeof value === "string") return value;
  return typeof value === "object" && value !== null ? Object.values(value).map(allText).join("\n") : "";
}
