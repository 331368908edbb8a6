#!/usr/bin/env bash
# usage: shock_tube_makefile.sh SETTINGS BUILD REGEX
# Builds the shock tube with its own Makefile and an installed teff-cc, and checks what it prints.
# shellcheck disable=SC1090,SC1091,SC2154
set -eo pipefail
. "$1"
. "$source/tests/package/steps.sh"

skipped=0
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
have make || exit $skipped
install_and_move "$2" "$work/prefix"
cp -r "$source/examples/shock_tube" .
PATH=$work/prefix/bin:$PATH run make -C shock_tube CC="teff-cc --teff-managed-heap"
prints "$3" shock_tube/shock_tube charge 100
exit $skipped
