# What the scripts beside this one start with.
# shellcheck shell=bash disable=SC2034
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

root=$PWD
cache="${XDG_CACHE_HOME:-$HOME/.cache}/animscript"
# The same settings everywhere let the crates share what they build.
export CARGO_TARGET_DIR="$cache/target" CARGO_INCREMENTAL=0 CARGO_PROFILE_DEV_DEBUG=0
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

step() {
    printf '\n== [%ss] %s\n' "$SECONDS" "$*"
    "$@"
}

# Installs Debian's packages, unless they are there.
install() {
    dpkg --status "$@" >/dev/null 2>&1 && return
    local as_root=(env DEBIAN_FRONTEND=noninteractive)
    [ "$(id -u)" = 0 ] || as_root=(sudo "${as_root[@]}")
    step "${as_root[@]}" apt-get update -qq
    step "${as_root[@]}" apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

# Unpacks a tar from standard input into a folder. The files are dated now: with their own dates,
# Cargo would take an earlier run's build of another copy to be fresh.
unpack() {
    tar -xm -C "$1"
}
