import { SoulError } from "./errors.ts";

const UNIT_MS: Readonly<Record<string, number>> = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000, w: 604_800_000 };
const AGE = /^(\d{1,6}) ?(s|m(?!o)|h|d|w)[a-z]*(?: ago)?$/i;
const DATE = /^(\d{4})-(\d\d)-(\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(Z|[+-]\d\d:\d\d)?)?$/i;

/** A date, or a time with no zone, is local. NaN if it is neither, or is not on the calendar. */
export function parseDate(text: string): number {
  const [, year, month, day, time = "00:00", zone = ""] = DATE.exec(text.trim()) ?? [];
  const isReal = new Date(Date.UTC(Number(year), Number(month) - 1, Number(day))).getUTCDate() === Number(day);
  return isReal ? Date.parse(`${year}-${month}-${day}T${time}${zone.toUpperCase()}`) : NaN;
}

/** The value of a `--since` flag, in milliseconds. */
export function parseTimeOrAge(text: string, nowMs: number): number {
  const [, amount, unit] = AGE.exec(text.trim()) ?? [];
  const ms = unit ? nowMs - Number(amount) * UNIT_MS[unit.toLowerCase()] : parseDate(text);
  if (!Number.isNaN(ms)) return ms;
  throw new SoulError("usage", `"${text}" is not a time: write 2027-01-31, 2027-01-31T14:00Z, or an age such as 2h`);
}

/** RFC 3339 in the local zone. */
export function localTime(ms: number, unit: "seconds" | "milliseconds" = "seconds"): string {
  const minutes = -new Date(ms).getTimezoneOffset();
  const zone = new Date(Math.abs(minutes) * 60_000).toISOString().slice(11, 16);
  return `${new Date(ms + minutes * 60_000).toISOString().slice(0, unit === "seconds" ? 19 : 23)}${
    minutes < 0 ? "-" : "+"
  }${zone}`;
}
