#!/bin/sh
# SPDX-License-Identifier: ISC
# usage: dist.sh dist | deb version directory
# Makes the source tarball, or Debian's packages, from a copy of the tree.

set -eu
umask 022
NAME=pctr-$2
OUT=$3
WORK=$(mktemp -d)
trap 'rm -rf "$WORK"' EXIT
trap 'exit 1' HUP INT TERM
# The copy is built by GNU make, whichever make this is and with whatever flags.
unset MAKE MAKEFLAGS MAKELEVEL MFLAGS

# The files that git tracks or, outside a checkout, those that "clean" leaves.
copy_tree() {
	mkdir "$WORK/$NAME"
	if [ -e .git ]; then
		git ls-files -z >"$WORK/list"
	else
		find . -mindepth 1 -maxdepth 1 -print0 >"$WORK/list"
	fi
	tar -cf "$WORK/tar" --null -T "$WORK/list"
	tar -xf "$WORK/tar" -C "$WORK/$NAME" --no-same-owner
	[ -e .git ] || make -s -C "$WORK/$NAME" clean
}

dist() {
	tar -czf "$WORK/$NAME.tar.gz" -C "$WORK" --sort=name --owner=0 \
	    --group=0 --numeric-owner --mode=a+rX,go-w "$NAME"
	deliver "$WORK/$NAME.tar.gz"
}

deb() {
	command -v dpkg-buildpackage >/dev/null || {
		echo "make deb needs debhelper and dh-dkms; install them" >&2
		exit 1
	}
	cp -R "$WORK/$NAME/share/debian" "$WORK/$NAME/debian"
	(cd "$WORK/$NAME" && dpkg-buildpackage --build=binary --no-sign \
	    --no-pre-clean --check-builddeps)
	deliver "$WORK"/*.deb
}

deliver() {
	mkdir -p "$OUT"
	for file; do
		cp "$file" "$OUT"
		printf '%s\n' "$OUT/${file##*/}"
	done
}

copy_tree
"$1"
