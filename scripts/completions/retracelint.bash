# bash completion for retracelint
# shellcheck shell=bash

_retracelint() {
  local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} command=${COMP_WORDS[1]}
  local options choices='' formats="full json" shared="--records --config --isolated --color" line

  # bash splits `--name=value` into three words.
  if [[ $word == = ]]; then
    word=
  elif [[ $previous == = ]]; then
    previous=${COMP_WORDS[COMP_CWORD - 2]}
  fi

  case $command in
    check)
      formats="full concise json json-lines sarif github gitlab junit"
      options="$shared --select --extend-select --ignore --strict --exclude --force-exclude --staged --batched
        --stdin-filename --fix --unsafe-fixes --diff --baseline --write-baseline --report-unused-suppressions
        --output-format --output-file --statistics --quiet --exit-zero --threads"
      ;;
    explain) options="$shared --lang" ;;
    records) options="$shared --output-format" ;;
    rules) options="--color --output-format" ;;
    triage) options="$shared --output-format --threads" ;;
  esac

  if ((COMP_CWORD == 1)); then
    choices="check explain records rules server triage --help --version"
  elif [[ $word == -* ]]; then
    choices="$options --help"
  else
    case $previous in
      --output-format) choices=$formats ;;
      --color) choices="auto always never" ;;
      --lang) choices="en zh" ;;
      --select | --extend-select | --ignore | explain)
        choices=$("${COMP_WORDS[0]}" rules --color never 2>/dev/null | cut -d' ' -f1)
        ;;
    esac
  fi

  # Without a reply, bash completes a file name.
  COMPREPLY=()
  while IFS= read -r line; do
    COMPREPLY+=("${word%"${word##*,}"}$line")
  done < <(compgen -W "$choices" -- "${word##*,}")
}

complete -o default -F _retracelint retracelint
