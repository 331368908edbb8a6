#!/usr/bin/env bash
# usage: reuse.sh BUILD COMPILER ARGUMENT...
# A compiler launcher that copies an object of Teff's libraries from BUILD if it is there, and compiles anything else.
# It lets a test configure and link Teff anew without waiting for the compiler.
shopt -s nullglob
build=$1
shift
for argument; do
  [[ $previous != -o ]] || object=$argument
  previous=$argument
done
if [[ $object == *CMakeFiles/teff*.dir/* ]]; then
  # A wrapper's name ends in a hash of its source's path.
  pattern=$(sed -E 's|^_deps/teff-build/||; s|-[0-9a-f]{8}\.|-????????.|' <<<"$object")
  # shellcheck disable=SC2206
  found=("$build"/$pattern)
  [[ ${#found[@]} != 1 || ! -e ${found[0]} ]] || exec cp "${found[0]}" "$object"
fi
exec "$@"
