#!/usr/bin/env bash
# Presses Tab in a real zsh and asks a real fish, each with the script that `kernelscope completion` prints.
# Needs both shells, and `kernelscope` on PATH. The tests of the commands cover bash.
set -euo pipefail
HOME=$(mktemp -d)
trap 'rm -rf "$HOME"' EXIT
unset XDG_CONFIG_HOME XDG_DATA_HOME XDG_CACHE_HOME ZDOTDIR
mkdir -p ~/.zfunc ~/.config/fish/completions ~/work
kernelscope completion zsh >~/.zfunc/_kernelscope
kernelscope completion fish >~/.config/fish/completions/kernelscope.fish
cd ~/work
touch trace.csv

# zsh completes only on a terminal. Ctrl-X then writes the line down and ends the shell.
cat >~/.zshrc <<'END'
fpath=(~/.zfunc $fpath)
autoload compinit && compinit -u
finish() { print -r -- ${${=BUFFER}[-1]} >~/word; exit }
zle -N finish
bindkey -e && bindkey -rp '^X' && bindkey '^X' finish
PROMPT=ready
END

zsh_word() {
  rm -f ~/word
  # shellcheck disable=SC2016
  timeout 60 zsh -fc 'zmodload zsh/zpty; zpty shell TERM=vt100 zsh -di; zpty -r shell _ "*ready*"
                      zpty -wn shell "$1"; zpty -r shell' zsh "$1"$'\t\cX' >/dev/null
  cat ~/word
}

fish_word() {
  # shellcheck disable=SC2016
  fish -c 'set offers (complete -C $argv[1] | cut -f1)
           test (count $offers) = 1; and echo $offers; or string split -r -m1 -f2 " " $argv[1]' "$1"
}

# What is typed, and its last word after Tab.
status=0
while IFS='|' read -r typed expected; do
  for shell in zsh fish; do
    word=$("${shell}_word" "kernelscope $typed" </dev/null)
    [[ ${word%=} == "$expected" ]] && continue
    echo "$shell completes 'kernelscope $typed' to '$word', and should to '$expected'" >&2
    status=1
  done
done <<'END'
inf|info
tr|trace.csv
--vers|--version
trace.csv --time-u|--time-unit
info --js|--json
info --json t|trace.csv
info --filter t|t
run --backend ho|host
run --backend=ho|--backend=host
run copy -a T=I8 --ax|--axis
run copy --ref t|trace.csv
import trace.csv -o t|trace.csv
compare trace.csv t|trace.csv
compare list --mark|--markdown
export trace.csv --view ro|roofline
completion z|zsh
END
((status == 0)) && echo "zsh and fish complete as they should"
