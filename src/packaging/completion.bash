# Bash completion for teralife. Every word that it offers comes from --help, so it cannot fall behind.
# shellcheck shell=bash

_teralife() {
    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} command=() help offers
    local commands
    commands=$("${COMP_WORDS[0]}" --help | sed -n '/^Subcommands:/I,/^$/s/^  \([a-z]*\) .*/\1/p')
    if ((COMP_CWORD > 1)) && grep -qxF -- "${COMP_WORDS[1]}" <<<"$commands"; then
        command=("${COMP_WORDS[1]}")
    fi
    help=$("${COMP_WORDS[0]}" "${command[@]}" --help)

    if [[ $word == -* ]]; then
        offers=$(grep -o -- '--[a-z][a-z-]*' <<<"$help" | sort -u)
    elif [[ $before == --engine ]]; then
        offers=$(sed -n 's/^ *--engine E *\(.*\) (auto)/\1/p' <<<"$help" | tr -d ,)
    elif [[ $before == -* && $help == *"$before"\ [A-Za-z]* ]]; then
        offers=$(sed -n "s/^ *$before \([a-z]*|[a-z|]*\).*/\1/p" <<<"$help" | tr '|' ' ')
    else
        offers=$(sed -n '/^Built-in patterns:/,$s/^  //p' <<<"$help")
        if ((COMP_CWORD == 1)); then offers+=" $commands"; fi
        compopt -o filenames 2>/dev/null
        # shellcheck disable=SC2207
        COMPREPLY=($(compgen -W "$offers" -- "$word"))
        while IFS= read -r file; do COMPREPLY+=("$file"); done < <(compgen -f -- "$word")
        return
    fi
    # shellcheck disable=SC2207
    COMPREPLY=($(compgen -W "$offers" -- "$word"))
}

complete -o default -F _teralife teralife
