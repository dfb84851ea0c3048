# SPDX-License-Identifier: ISC
# shellcheck shell=sh
# Sourced by the harness's scripts, which all live in this folder.

HERE=$(cd "$(dirname "$0")" && pwd)
# shellcheck disable=SC2034
CACHE=${PCTR_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/pctr}

die() {
	echo "${0##*/}: $*" >&2
	exit 125
}

digest() {
	cat "$@" | sha256sum | cut -c 1-16
}

# These name the debug kernel's products, so that checkouts can share a cache.
debug_headers() {
	echo "debug-headers-$(digest "$HERE/debug.config")"
}

debug_image() {
	echo "debug-image-$(digest "$HERE/debug.config" \
	    "$HERE/../model/Kbuild" "$HERE"/../model/*.h \
	    "$HERE"/../model/model_*.c "$HERE/../model/attach_linux.c")"
}
