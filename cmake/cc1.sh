#!/bin/sh
# Stands in for cc1, cc1plus and lto1, the compilers behind gcc, which finds it through -B. Some versions' loop passes
# change results, and have no option but one that would slow every loop. So this reads what they did to a file, and
# compiles it again without them in just the functions where they may have gone wrong.
#
# A device source's object also gets gcc's intermediate code, for inlining across files. Any linker would optimise that,
# unseen by this script, or fail if its gcc is another version. So the sections get names that only collect2.sh knows.
name=${0##*/}
compiler=$([ "$name" != lto1 ] || unset COMPILER_PATH; "${COLLECT_GCC:?}" -print-prog-name="$name") || exit

promised='' optimised='' piped='' preprocessed='' own_complex='' joined='' own_lto='' refused='' assembly=- previous=''
for option; do
  case $option in
    -ffp-contract=off) promised=yes ;;
    -ffp-contract=*) promised='' ;;
    -fno-builtin-cexp) own_complex=yes ;;
    -fpreprocessed) preprocessed=yes ;;
    -O0) optimised='' ;;
    -O*) optimised=yes ;;
    -E | -fsyntax-only) exec "$compiler" "$@" ;;
    *TEFF_IMPL_LINK_TIME) joined=yes ;;
    -flto | -flto=*) own_lto=yes ;;
    -fno-lto | -gsplit-dwarf) refused=yes ;;
    # gcc 11 forgets that the objects had the second option, and would inline nothing in a shared library.
    -fwpa*) exec "$compiler" "$@" ${TEFF_IMPL_JOINED:+-w -fno-semantic-interposition} ;;
    -) [ "$previous" = -o ] || piped=yes ;;
  esac
  [ "$previous" != -o ] || assembly=$option
  previous=$option
done
[ "$optimised,$refused,$piped" = yes,, ] || joined=''
if [ "$name" = lto1 ] && [ -n "$TEFF_IMPL_JOINED" ]; then
  set -- "$@" -w # compiling each file gave its warnings
  [ "$TEFF_IMPL_JOINED" != precise ] || promised=yes optimised=yes
fi

# Runs the compiler quietly, with its output on standard output.
probe() (
  previous=''
  for option; do
    shift
    [ "$option" = -o ] || [ "$previous" = -o ] || set -- "$@" "$option"
    previous=$option
  done
  "$compiler" "$@" -w -o - 2>/dev/null
)

multiplies_complex_numbers() {
  [ -z "$piped" ] || return 0
  [ -n "$preprocessed" ] || probe "$@" -E -dM | grep -q '^#define _Complex_I ' || return 1
  probe "$@" -O0 -frounding-math -fno-lto | grep -v teff_impl_libm_ | grep -qE '__(mul|div)[sd]c3'
}

# Every gcc works out a product or quotient of complex constants with other roundings than the program would, unless the
# rounding mode may change. That stops it working out real constants too, so only a file that has such an operation is
# told so. The linker's optimiser would lose the aliases of labels.h.
if [ -n "$own_complex" ] && multiplies_complex_numbers "$@"; then
  set -- "$@" -frounding-math -fno-lto
  joined=''
fi

# gcc would inline a function into another file's that contracts, and contract it too, but not if they differ in this
# option of C++'s.
[ -z "$promised" ] || [ -z "$own_lto$joined" ] || set -- "$@" -fno-devirtualize

version=$("$COLLECT_GCC" -dumpfullversion)
watched='' switches=''
case $promised,$version in yes,11.* | yes,12.[0-3].* | yes,13.[01].*)
  watched=$optimised
  # Unoptimised, gcc 11's intermediate code can crash ar.
  [ -n "$optimised" ] || [ -z "$own_lto" ] || set -- "$@" -fno-lto ;;
esac
# These move a switch out of a loop, and may then take the wrong case in one of the loop's copies.
case $version in 13.[0-3].*) [ -z "$optimised" ] && [ "$name" != lto1 ] || switches=yes ;; esac
if [ -z "$watched" ]; then
  [ -z "$own_lto$piped" ] || exec "$compiler" "$@" ${switches:+-fno-unswitch-loops}
  [ -n "$joined$switches" ] || exec "$compiler" "$@"
fi

# Standard input cannot be read twice, and under a plain -flto the linker would vectorise, unseen.
[ -z "$piped" ] || exec "$compiler" "$@" -fno-tree-loop-vectorize -fno-tree-slp-vectorize -fno-unswitch-loops
if [ -n "$joined" ]; then
  set -- "$@" -flto=auto -ffat-lto-objects
elif [ "$name" != lto1 ]; then
  set -- "$@" -fno-lto
fi

work=$(mktemp -d) || exit
trap 'rm -r "$work"' EXIT
trap 'exit 1' HUP INT TERM
"$compiler" "$@" ${watched:+-fdump-tree-vect="$work/loops" -fdump-tree-slp1="$work/blocks1"} \
  ${watched:+-fdump-tree-slp2="$work/blocks2"} ${switches:+-fdump-tree-unswitch-optimized="$work/switches"} \
  >"$work/output" || exit
touch "$work/loops" "$work/blocks1" "$work/blocks2" "$work/switches"

# Prints the numbers of the functions that fuse a product with a sum, that lost a switch, or that both narrow and
# widen a vector of reals: a later pass takes those two conversions to cancel. A real type may have any name.
suspects() {
  awk 'function is_real(name) { return name !~ /^(int|char|short|long|unsigned|_Bool|bool|s?sizetype|<.*|\*)\)?$/ }
       /^;; Function / { match($0, /cgraph_uid=[0-9]+/); id = substr($0, RSTART + 11, RLENGTH - 11) }
       /^  [^=]*vector\([0-9]+\) [^ ]+ [^ ]+;$/ && is_real($(NF - 1)) { type[id, $NF] = $(NF - 1) }
       / = \([a-z ]*vector\([0-9]+\) [^ ]+\) [^ ]+;$/ && is_real($(NF - 1)) {
         variable = $NF
         sub(/_[0-9]+;$/, ";", variable)
         from = (id, $NF) in type ? type[id, $NF] : type[id, variable]
         if (from && converted[id] && converted[id] != from) found[id]
         if (from) converted[id] = from
       }
       / = \.(VEC_FM|COMPLEX_(MUL|FM))|unswitching .*loop [0-9]+ on [^ ]*switch/ { found[id] }
       END { for (id in found) printf "%s%s", (count++ ? "," : ""), id }' "$@"
}
loops=$(suspects "$work/loops") && blocks=$(suspects "$work/loops" "$work/blocks1" "$work/blocks2") || exit
moved=$(suspects "$work/switches") || exit

if [ -n "$blocks$moved" ]; then
  # The first two leave marks that only the loop vectoriser clears.
  for pass in ${loops:+ldist ifcvt vect}; do set -- "$@" -fdisable-tree-"$pass=$loops"; done
  for pass in ${blocks:+slp1 slp2}; do set -- "$@" -fdisable-tree-"$pass=$blocks"; done
  # The first run gave the warnings, and this one adds a note for each function.
  "$compiler" "$@" ${moved:+-fdisable-tree-unswitch="$moved"} >"$work/output" 2>"$work/notes" ||
    { grep -v 'note: disable pass' "$work/notes" >&2; exit 1; }
fi

[ "$assembly" != - ] || assembly=$work/output
if [ -n "$joined" ] && [ -f "$assembly" ]; then
  hidden=$(echo "$version" | awk -F. '{ printf ".teff%02d%02d", $1, $2 }')
  LC_ALL=C sed -i "/^[[:space:]]*\.section/s/\.gnu\.lto_/$hidden/" "$assembly" || exit
fi
cat "$work/output"
