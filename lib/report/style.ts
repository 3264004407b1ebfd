export type Colour = "red" | "yellow" | "green" | "dim" | "bold";
export type Paint = (colour: Colour, text: string) => string;

const CODES: Readonly<Record<Colour, number>> = { red: 31, yellow: 33, green: 32, dim: 2, bold: 1 };

export const noColour: Paint = (_colour, text) => text;
export const ansiColour: Paint = (colour, text) => `\x1b[${CODES[colour]}m${text}\x1b[0m`;
