# Turns src/core/messages.txt into a header: a macro for each entry, which stands for its name, severity and format.
/^(#|$)/ { next }
$2 !~ /^(error|warning|note|summary|cause)$/ || $1 !~ /^[a-z][a-z0-9-]*$/ || NF < 3 || seen[$1]++ {
    print FILENAME ":" FNR ": error: an entry is a name of its own, a kind and a text" >"/dev/stderr"
    exit 1
}
{
    macro = toupper($1)
    gsub(/-/, "_", macro)
    text = $0
    sub(/^[^ ]+ +[^ ]+ +/, "", text)
    gsub(/"/, "\\\\&", text)
    if ($2 == "cause")
        printf "#define CAUSE_%s \"%s\", \"%s\"\n", macro, $1, text
    else
        printf "#define MSG_%s \"%s\", EMEND_%s, \"%s\"\n", macro, $1, toupper($2), text
}
