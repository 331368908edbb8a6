#!/bin/sh
# Runs part of dieharder on each engine, as one stream and as 128 interleaved streams, and prints the manual's table.
#   usage: dieharder.sh PATH/TO/teff-stream [ENGINE...]
# TESTS picks other dieharder test numbers, JOBS the runs at a time, and DIEHARDER the program.
set -eu

if [ $# -eq 0 ]; then
  sed -n '2,4s/^# //p' "$0" >&2
  exit 2
fi
stream=$1
shift
engines=${*:-$("$stream" -l)}
tests=${TESTS:-0 3 4 8 10 11 15 100 204 206}
dieharder=${DIEHARDER:-dieharder}
results=$(mktemp -d)
trap 'rm -rf "$results"' EXIT
export stream dieharder results OMP_NUM_THREADS=1

"$dieharder" -l >/dev/null
for engine in $engines; do "$stream" -n 128 -c 0 "$engine"; done

# Each run starts the stream afresh, and leaves a line of `name | verdict` for each p-value.
for test in $tests; do
  for engine in $engines; do printf '%s %s %s\n' "$engine" 1 "$test" "$engine" 128 "$test"; done
done | xargs -L 1 -P "${JOBS:-$(nproc)}" sh -c \
  '"$stream" -n "$2" "$1" | "$dieharder" -g 200 -d "$3" -D test_name -D assessment >"$results/$1.$2.$3" || true' run

cell() {
  for test in $tests; do
    grep -E 'PASSED|WEAK|FAILED' "$results/$1.$2.$test" || echo "test $test did not finish|FAILED"
  done | awk -F '|' '
    { sub(/^ +/, "", $1); sub(/^diehard_/, "", $1) }
    /PASSED/ { passed++ }
    /WEAK/ { weak++ }
    /FAILED/ { failed++; if (!seen[$1]++) names = names (names ? ", " : "") $1 }
    END {
      printf "%d passed", passed
      if (weak) printf ", %d weak", weak
      if (failed) printf ", **%d failed**", failed
      if (failed && failed <= 4) printf " (%s)", names
    }'
}

echo '| engine | one stream | 128 streams, interleaved |'
echo '|---|---|---|'
for engine in $engines; do echo "| \`$engine\` | $(cell "$engine" 1) | $(cell "$engine" 128) |"; done
