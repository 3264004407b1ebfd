// Each script only asks `soul __complete`, so that it never goes out of date. With no answer, the shell offers files.
import { choice } from "../base/schema.ts";
import { defineOperation, required } from "../ops/operation.ts";

const SCRIPTS = {
  bash: `_soul() {
  local IFS=$'\\n'
  COMPREPLY=($(soul __complete "\${COMP_WORDS[@]:1:COMP_CWORD}" | cut -f1))
}
complete -o default -F _soul soul`,
  zsh: `#compdef soul
_soul() {
  local -a found=(\${(f)"$(soul __complete "\${(@Q)words[2,CURRENT]}")"})
  if (( $#found )); then found=("\${(@)found/$'\\t'/:}"); _describe soul found; else _files; fi
}
if [[ $funcstack[1] == _soul ]]; then _soul "$@"; else compdef _soul soul; fi`,
  fish: `function __soul_complete
  set -l current (commandline -ct)
  set -l found (soul __complete (commandline -opc)[2..] "$current")
  if set -q found[1]; printf '%s\\n' $found; else; __fish_complete_path "$current"; end
end
complete -c soul -f -a '(__soul_complete)'`,
};
const SHELLS = Object.keys(SCRIPTS) as (keyof typeof SCRIPTS)[];

export const completions = defineOperation({
  name: "completions",
  summary: "Print a script that completes soul's commands, flags and choices",
  example: "source <(soul completions bash)",
  effect: "operator",
  input: { shell: required(choice(SHELLS), "SHELL", `One of ${SHELLS.join(", ")}`) },
  positionals: ["shell"],
  run: ({ shell }) => ({ script: SCRIPTS[shell] }),
  text: ({ script }) => script,
});
