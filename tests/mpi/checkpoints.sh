#!/usr/bin/env bash
# usage: checkpoints.sh NEUTRON_TRANSPORT
# A checkpoint that cannot be used is refused, and is left as it was.
set -euo pipefail
run=("$1" --neutrons 1000 --skip 1)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

refused() {
  local message=$1 before
  before=$(cksum saved)
  shift
  if "${run[@]}" "$@" >output 2>&1 || ! grep -q -- "$message" output || [[ $(cksum saved) != "$before" ]]; then
    echo "Expected '$message' from $*, and got: $(cat output)"
    exit 1
  fi
}

"${run[@]}" --generations 3 --checkpoint saved
refused "from a run with --neutrons 1000 --skip 1 --seed 2026" --checkpoint saved --seed 1
refused "past the end already, with 3 generations" --checkpoint saved --generations 2
refused "no/folder.new: No such file" --checkpoint no/folder
printf x | dd of=saved bs=1 seek=33 conv=notrunc status=none
refused "a damaged one" --checkpoint saved
truncate -s 100 saved
refused "a damaged one" --checkpoint saved
