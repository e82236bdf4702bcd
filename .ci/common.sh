# What `.ci/release` and `.ci/compatibility` start with.
# shellcheck shell=bash disable=SC2034
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

root=$PWD
cache="${XDG_CACHE_HOME:-$HOME/.cache}/animscript"
export CARGO_TARGET_DIR="$cache/target" CARGO_INCREMENTAL=0 CARGO_PROFILE_DEV_DEBUG=0
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

step() {
    printf '\n== [%ss] %s\n' "$SECONDS" "$*"
    "$@"
}

# Unpacks a tar from standard input into a folder. The files are dated now: with their own dates,
# Cargo would take an earlier run's build of another copy to be fresh.
unpack() {
    tar -xm -C "$1"
}
