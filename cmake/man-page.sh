#!/bin/sh
# Makes a man page of a program's own help, so that the two cannot differ.
# usage: man-page.sh PROGRAM SECTION SUMMARY OUTPUT
set -eu
program=$1 section=$2 summary=$3 output=$4
name=$(basename "$program")

verbatim() {
  echo .nf
  "$program" "$@" --help | sed -e 's/\\/\\e/g' -e 's/-/\\-/g' -e "s/'/\\\\(aq/g" -e 's/^\./\\\&./'
  echo .fi
}

subcommands() { "$program" "$@" --help | sed -n '/^Subcommands:/,/^$/s/^  \([a-z]*\) .*/\1/p'; }

{
  echo ".TH $(echo "$name" | tr '[:lower:]' '[:upper:]') $section \"\" \"$("$program" --version)\""
  printf '.SH NAME\n%s \\- %s\n.SH DESCRIPTION\n' "$name" "$summary"
  verbatim
  [ -z "$(subcommands)" ] || echo .SH COMMANDS
  for command in $(subcommands); do
    echo ".SS $name $command"
    verbatim "$command"
    for inner in $(subcommands "$command"); do
      echo ".SS $name $command $inner"
      verbatim "$command" "$inner"
    done
  done
  printf '.SH SEE ALSO\n.BR puzzle (1),\n.BR puzzled (8),\nand the manual in share/doc/puzzled.\n'
} >"$output.new"
mv "$output.new" "$output"
