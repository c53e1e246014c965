# shellcheck shell=bash
# Sourced by each check: strict mode, $root, and a $scratch folder that goes when the check ends.
set -euo pipefail

# shellcheck disable=SC2034 # the checks use it
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

pass() {
    echo "ok: $*"
}

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# expect_exit STATUS COMMAND... leaves the command's output in $scratch/output.
expect_exit() {
    local status=0
    "${@:2}" &>"$scratch/output" || status=$?
    ((status == $1)) || fail "${*:2} exited with $status, not $1:"$'\n'"$(<"$scratch/output")"
}

expect_output() {
    grep -qF -- "$1" "$scratch/output" || fail "\"$1\" is not in:"$'\n'"$(<"$scratch/output")"
}
