// The wording of a rule, matched against one clause with its markup removed.

export const LEADING = /^(?:must(?: not|n't)?|always|never|do not|don't|should(?: not|n't))\s+(?!have been\b)\S/i;
export const OBLIGATION =
  /\b(?:you|the (?:agent|assistant))\s+(?:must(?! have been\b)|shall|should (?:never|always|not))\b/i;
