/** Words that carry a question's grammar and not its subject. */
export const STOP_WORDS: ReadonlySet<string> = new Set(
  `a about after again all also am an and any are as at be because been before being but by can could did do does doing
  for from had has have having he her here him his how i if in into is it its just me my of on or our s she should so
  some such t than that the their them then there these they this those to too us very was we were what when where
  whether which while who whom whose why will with would you your`.split(/\s+/),
);
