#!/usr/bin/env bash
# same_bits.sh GCC CLANG AARCH64: three builds of same_bits.c must give one hash.
# shellcheck source=common.sh
source "$(dirname "$0")/common.sh"

{
    "$1" | sed 's/^/gcc     /'
    "$2" | sed 's/^/clang   /'
    qemu-aarch64 -L /usr/aarch64-linux-gnu "$3" | sed 's/^/aarch64 /'
} | tee "$scratch/output"

expect_output "aarch64 neon"
hashes=$(awk '{ print $3 }' "$scratch/output" | sort -u | wc -l)
((hashes == 1)) || fail "the builds gave $hashes different hashes"
pass "one hash from every compiler and instruction set"
