# What the two checks share. Each runs in namespaces of its own, which end with it.
# shellcheck shell=bash

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
manifests=$root/daemon/deploy/kubernetes
export manifests

# isolate ARGS...: starts the script again, with no network but loopback. Sets $work.
isolate() {
  if [[ -z ${work-} ]]; then
    work=$(mktemp -d)
    trap 'rm -rf "$work"' EXIT
    work=$work unshare --net --mount --pid --fork --kill-child --mount-proc "$0" "$@"
    exit
  fi
  cd "$work" || exit
  ip link set lo up
}

# eventually COMMAND...
eventually() {
  local deadline=$((SECONDS + 120))
  until "$@" >last.out 2>&1; do
    if ((SECONDS > deadline)); then
      tail -n 20 ./*.log last.out >&2
      echo "never succeeded: $*" >&2
      return 1
    fi
    sleep 0.2
  done
}
