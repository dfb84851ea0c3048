#!/bin/sh
# SPDX-License-Identifier: ISC
# "make install" and "make uninstall"; install.mk sets the directories.
#
# The manifest lists each file installed and each directory made for it, so
# that uninstalling needs no build and spares the directories that were there.

set -eu
umask 022
MANIFEST=$DESTDIR$DATADIR/pctr/manifest

die() {
	printf '%s\n' "$*" >&2
	exit 1
}

check_places() {
	for dir in "$BINDIR" "$INCDIR" "$DATADIR" "$MANDIR" "$DOCDIR" \
	    "$UNITDIR" "$BASHDIR" "$FISHDIR" "$ZSHDIR"; do
		case $dir in
		*[\\\"[:cntrl:]]*) die "$dir: rename it without \\, \" or" \
		    "control characters" ;;
		/*) ;;
		*) die "$dir: not an absolute path; start PREFIX with / or" \
		    "\$HOME" ;;
		esac
	done
}

# Prints the directories that it had to make.
make_directory() {
	[ ! -d "$DESTDIR$1/" ] || return 0
	make_directory "${1%/*}"
	[ ! -d "$DESTDIR$1/" ] || return 0
	mkdir "$DESTDIR$1"
	printf '%s/\n' "$1"
}

# put mode file path
put() {
	make_directory "${3%/*}"
	printf '%s\n' "$3"
	install -m "$1" "$2" "$DESTDIR$3"
}

# put_all directory file ...
put_all() {
	dir=$1
	shift
	make_directory "$dir"
	for file; do
		printf '%s\n' "$dir/${file##*/}"
	done
	install -m 644 "$@" "$DESTDIR$dir"
}

# A path as the replacement in sed's s|||, for a unit file.
for_unit() {
	printf '%s\n' "$1" | sed 's/[&|]/\\&/g; s/%/%%/g'
}

put_everything() {
	put 755 usr.bin/pctr/pctr "$BINDIR/pctr"
	put 755 usr.bin/pctr-import/pctr-import "$BINDIR/pctr-import"
	put_all "$INCDIR/dev/pctr" sys/dev/pctr/pctr.h
	put_all "$INCDIR/machine" sys/machine/pctr.h
	put_all "$INCDIR" sys/machine/pctr.h
	for n in 1 4 5 7; do
		put_all "$MANDIR/man$n" share/man/man$n/*.$n
	done
	put_all "$DOCDIR" share/doc/INSTALL share/doc/LICENSE
	put_all "$DOCDIR/examples" share/examples/*.set share/sets/*.set \
	    share/examples/*.rabbit share/udev/*.rules \
	    share/systemd/pctr.default
	put 644 share/completions/pctr.bash "$BASHDIR/pctr"
	put 644 share/completions/pctr.fish "$FISHDIR/pctr.fish"
	put 644 share/completions/pctr.zsh "$ZSHDIR/_pctr"
	put 755 share/systemd/pctr-unit "$DATADIR/pctr/pctr-unit"
	put_all "$UNITDIR" share/systemd/*.service share/systemd/*.timer
	for unit in share/systemd/*.service; do
		sed -e "s|@BINDIR@|$(for_unit "$BINDIR")|" \
		    -e "s|@DATADIR@|$(for_unit "$DATADIR")|" "$unit" \
		    >"$DESTDIR$UNITDIR/${unit##*/}"
	done
}

install_all() {
	[ -z "$DESTDIR" ] || mkdir -p "$DESTDIR"
	made=$(make_directory "$DATADIR/pctr") ||
	    die "cannot install there; be root, or set PREFIX"
	# Added to, so that an upgrade remembers what the first install made.
	{
		[ -z "$made" ] || printf '%s\n' "$made"
		put_everything
	} >>"$MANIFEST"
	LC_ALL=C sort -u -o "$MANIFEST" "$MANIFEST"
}

uninstall_all() {
	[ -f "$MANIFEST" ] || die "$MANIFEST: not found; give the PREFIX and" \
	    "DESTDIR that make install had"
	paths=$(LC_ALL=C sort -ru "$MANIFEST")
	# The manifest outlasts the files, so that a failure can be retried.
	printf '%s\n' "$paths" | grep -v '/$' | while IFS= read -r path; do
		rm -f "$DESTDIR$path"
	done
	rm "$MANIFEST"
	printf '%s\n' "$paths" | grep '/$' | while IFS= read -r path; do
		# It stays if it holds anyone else's files.
		rmdir "$DESTDIR$path" 2>/dev/null || :
	done
}

check_places
"$1_all"
