#!/bin/sh
# Stands in for collect2, through which gcc links. It gives the linker copies of the device sources' objects and
# archives in which the intermediate code that cc1.sh hid has its own name again. Any other link takes their machine code.
linker=$(unset COMPILER_PATH; "${COLLECT_GCC:?}" -print-prog-name=collect2) || exit

plugin='' folders='' rules=''
for option; do
  case $option in
    -plugin) plugin=yes ;;
    -r) exec "$linker" "$@" ;;
    --dependency-file=*) rules=${option#*=} ;;
    -L*) folders="$folders${option#-L}:" ;;
  esac
done
[ -n "$plugin" ] || exec "$linker" "$@"

# Sets `file` to the archive that -l$1 names, unless the linker might take a shared library.
find_archive() {
  IFS=:
  for folder in $folders; do
    [ ! -e "$folder/lib$1.so" ] || break
    [ ! -e "$folder/lib$1.a" ] || { file=$folder/lib$1.a && break; }
  done
  unset IFS
}

work=$(mktemp -d) || exit
trap 'rm -r "$work"' EXIT
trap 'exit 1' HUP INT TERM
# It is as long as the true name, so nothing in a file moves.
hidden=$("$COLLECT_GCC" -dumpfullversion | awk -F. '{ printf "[.]teff%02d%02d", $1, $2 }')

previous=''
for option; do
  shift
  file=''
  case $previous,$option in
    -o,* | *,-lgcc*) ;;
    *,-l*) find_archive "${option#-l}" ;;
    *,-*) ;;
    *.o | *.a) file=$option ;;
  esac
  previous=$option
  if [ -f "$file" ] && LC_ALL=C grep -q "$hidden" "$file"; then
    option=$work$(realpath "$file") || exit
    mkdir -p "${option%/*}" && LC_ALL=C sed "s/$hidden/.gnu.lto_/g" "$file" >"$option" || exit
    export TEFF_IMPL_JOINED="${TEFF_IMPL_JOINED:-fast}"
    ! LC_ALL=C grep -q -e -ffp-contract=off "$file" || TEFF_IMPL_JOINED=precise
  fi
  set -- "$@" "$option"
done
"$linker" "$@" || exit
[ ! -f "$rules" ] || sed -i "s|$work||g" "$rules" # they must name the originals
