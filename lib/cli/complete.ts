import { commandWords } from "../base/flags.ts";
import { COMMAND_NAMES, loadCommand } from "./commands.ts";
import { COMMON_PARAMETERS, type Parameter, parametersOf } from "./parameters.ts";

type Candidate = readonly [word: string, description: string];

const flagsOf = (parameters: readonly Parameter[]): Candidate[] =>
  parameters.flatMap(({ flag, description }) => flag ? [[flag, description] as const] : []);

const choicesOf = (parameter?: Parameter): Candidate[] => parameter?.choices.map((word) => [word, ""]) ?? [];

async function nextWords(prefix: string): Promise<Candidate[]> {
  const commands = await Promise.all(COMMAND_NAMES.filter((name) => name.startsWith(prefix)).map(loadCommand));
  // A group takes the summary of its first member.
  return [...new Map(commands.reverse().map(({ name, summary }) => [name.slice(prefix.length).split(" ")[0], summary]))]
    .reverse();
}

async function candidatesAfter(typed: readonly string[], isFlag: boolean): Promise<Candidate[]> {
  const [first, second] = commandWords(typed).map((index) => typed[index]);
  const name = [`${first} ${second}`, first].find((candidate) => COMMAND_NAMES.includes(candidate));
  const parameters = [...name ? parametersOf(await loadCommand(name)) : [], ...COMMON_PARAMETERS];
  const flagTakingValue = (word?: string): Parameter | undefined =>
    parameters.find(({ flag, shape }) => flag !== undefined && flag === word && shape !== "toggle");
  if (flagTakingValue(typed.at(-1))) return choicesOf(flagTakingValue(typed.at(-1)));
  if (isFlag) return flagsOf(parameters);
  if (!name) return second === undefined ? nextWords(first === undefined ? "" : `${first} `) : [];
  const given = typed.filter((word, index) => word[0] !== "-" && !flagTakingValue(typed[index - 1])).length;
  const positionals = parameters.filter(({ flag }) => !flag);
  return choicesOf(positionals[given - name.split(" ").length] ?? positionals.find(({ shape }) => shape === "many"));
}

/** The completions of the last word, one on each line, with any description after a tab. */
export async function complete(words: readonly string[]): Promise<string> {
  const current = words.at(-1) ?? "";
  return (await candidatesAfter(words.slice(0, -1), current[0] === "-"))
    .filter(([word]) => word.startsWith(current))
    .map((candidate) => candidate.filter(Boolean).join("\t")).join("\n");
}
