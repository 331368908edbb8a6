#!/usr/bin/env bash
# usage: check.sh SETTINGS CHECK [ARGUMENT...]
# Runs check_CHECK of steps.sh or errors.sh outside the checkout. The status is 77 if part of it had to be skipped.
# shellcheck disable=SC1090,SC1091
set -eo pipefail
. "$1"
. "$(dirname "$0")/steps.sh"
. "$(dirname "$0")/errors.sh"

skipped=0
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
copy_consumers
"check_$2" "${@:3}"
exit $skipped
