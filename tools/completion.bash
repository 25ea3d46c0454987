
_emend() {
    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} options formats choices=
    _emend_describe "${COMP_WORDS[1]}"
    if ((COMP_CWORD == 1)); then
        choices="$_emend_commands --help --version"
    elif [[ $before == --to ]]; then
        choices=$formats
    elif [[ $before == --view ]]; then
        choices="clean marked redline slips stamp"
    elif [[ $before == --paper ]]; then
        choices="a4 letter"
    elif [[ $word == -* ]]; then
        choices=$options
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _emend emend
