/** A person at a terminal. Each question throws an input error if they cancel. */
export interface Terminal {
  /** `check` returns what is wrong with an answer. An empty answer stands for `fallback`. */
  ask(question: string, fallback: string, check: (answer: string) => string | undefined): Promise<string>;
  choose(
    question: string,
    options: readonly { value: string; label: string }[],
    chosen: readonly string[],
  ): Promise<string[]>;
  confirm(question: string, initial: boolean): Promise<boolean>;
  show(title: string, text: string): void;
}
