#compdef teralife
# Options come from --help, so this cannot fall behind.

local -a commands=(run record convert info bench verify)
if (( CURRENT > 2 && ${commands[(Ie)$words[2]]} )); then
    local command=$words[2]
else
    local command=
    (( CURRENT == 2 )) && compadd -a commands
fi
if [[ $PREFIX == -* ]]; then
    compadd -- ${(f)"$($words[1] $command --help | grep -o -- '--[a-z][a-z-]*')"}
else
    _files
fi
