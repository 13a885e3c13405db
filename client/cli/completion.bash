# Bash completion for puzzle. It asks the program for everything, so it knows new plugins too.
# shellcheck shell=bash

# Whether the word after this flag is its value.
_puzzle_takes_value() {
  local switches='all|allow-plaintext|best-effort|best-only|brief|explain|force|help|json|keep-going|no-sandbox|rising|sandbox|show|tls|unique'
  # --count is a switch of solve alone.
  [[ $1 == --count && ${words[0]-} == solve ]] && return 1
  [[ $1 == --* && $1 != *=* && ! $1 =~ ^--($switches)$ ]]
}

_puzzle() {
  local puzzle=$1 current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
  local all target=() words=() choices='' i
  # COMP_WORDS is split at : and = too, which would break an address.
  read -ra all <<<"${COMP_LINE:0:COMP_POINT}"
  [[ ${COMP_LINE:COMP_POINT-1:1} == ' ' ]] || unset 'all[-1]'
  for ((i = 1; i < ${#all[@]}; ++i)); do
    case ${all[i]} in
      --server | --plugin-dir | --max-table-memory | --tls-ca | --tls-cert | --tls-key | --tls-name)
        target+=("${all[i]}" "${all[i + 1]-}")
        ((++i))
        ;;
      --server=* | --plugin-dir=* | --tls* | --allow-plaintext | --sandbox | --no-sandbox) target+=("${all[i]}") ;;
      --) return ;;
      -*) ! _puzzle_takes_value "${all[i]}" || ((++i)) ;;
      *) words+=("${all[i]}") ;;
    esac
  done
  local command=("${words[@]:0:1}")
  [[ ${words[0]-} != plugin ]] || command=("${words[@]:0:2}")

  # The first word of each line of a section of the program's output.
  _puzzle_section() {
    local title=$1
    shift
    timeout 2 "$puzzle" "${target[@]}" "$@" 2>/dev/null | sed -n "/^$title/,/^\$/s/^  \([^ ]*\).*/\1/p"
  }
  if [[ $previous == --format ]]; then
    choices=$(_puzzle_section Formats describe "${words[1]-}")
  elif [[ $previous == --checker ]]; then
    choices='icpc testlib'
  elif [[ $current == -* ]]; then
    choices=$("$puzzle" "${command[@]}" --help 2>/dev/null | grep -oE '^  (-h,)?--[a-z-]+' | grep -oE -- '--.*')
  elif _puzzle_takes_value "$previous"; then
    return
  elif ((${#words[@]} == 0)) || [[ ${words[*]} == plugin ]]; then
    choices=$(_puzzle_section Subcommands "${command[@]}" --help)
  elif ((${#words[@]} == 1)); then
    choices=$(timeout 2 "$puzzle" "${target[@]}" list 2>/dev/null | cut -d ' ' -f 1)
  elif [[ ${words[0]} =~ ^(solve|explore|analyze|hint|verify|generate|play)$ ]]; then
    choices=$(_puzzle_section Parameters describe "${words[1]}" | sed 's/$/=/')
    compopt -o nospace 2>/dev/null
  fi
  # Not compgen -W, which would run a $(command) in a plugin's text.
  local choice
  COMPREPLY=()
  while read -r choice; do
    [[ $choice =~ ^[[:alnum:]_=-]+$ && $choice == "$current"* ]] && COMPREPLY+=("$choice")
  done <<<"${choices// /$'\n'}"
  return 0
}

complete -o default -F _puzzle puzzle
