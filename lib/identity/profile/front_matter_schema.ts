import * as v from "valibot";
import { SUBJECTS } from "../../audit/payloads.ts";
import { choice, list, mapping, normalising, oneLine } from "../../base/schema.ts";

const DATE = String.raw`(\d{4})-(\d\d)-(\d\d)`;
const RFC_3339 = new RegExp(String.raw`^${DATE}(?:[Tt ](\d\d):(\d\d):(\d\d)(?:\.\d+)?(?:[Zz]|[+-](\d\d):(\d\d)))?$`);
const NAIVE_TIME = new RegExp(String.raw`^${DATE}[Tt ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?$`);

function isOnCalendar(text: string): boolean {
  const parts = RFC_3339.exec(text)?.slice(1).map((part) => Number(part ?? 0));
  if (!parts) return true;
  const [year, month, day, hour, minute, second, zoneHour, zoneMinute] = parts;
  const date = new Date(Date.UTC(year, month - 1, day));
  return date.getUTCMonth() === month - 1 && date.getUTCDate() === day &&
    hour < 24 && minute < 60 && second <= 60 && zoneHour < 24 && zoneMinute < 60;
}

const dateOrTime: v.GenericSchema<unknown, string> = v.pipe(
  oneLine(64),
  v.check((text) => !NAIVE_TIME.test(text), "is a naive time, with no zone: add Z or an offset such as +01:00"),
  v.regex(RFC_3339, ({ received }) => `must be a date such as 2027-01-31 or an RFC 3339 time, not ${received}`),
  v.check(isOnCalendar, ({ received }) => `is an impossible date or time: ${received}`),
);

const tag = v.pipe(oneLine(40), v.regex(/^[\w-]+$/, "may hold only A-Z, a-z, 0-9, _ and -"));

export const profileSubject = choice(SUBJECTS);

export const profileFrontMatterSchema = mapping({
  schema_version: v.pipe(
    normalising((text) => text, v.literal("1.0", ({ received }) => `must be "1.0", not ${received}`)),
    v.description("The version of this format"),
  ),
  identity_for: v.pipe(profileSubject, v.description("What the profile describes")),
  provenance: v.optional(v.pipe(oneLine(512), v.description("Who wrote it, or where it came from"))),
  last_updated: v.optional(v.pipe(dateOrTime, v.description("A date, or an RFC 3339 time"))),
  tags: v.optional(v.pipe(list(tag), v.maxLength(32, "holds more than 32 tags"))),
});
