#!/usr/bin/env atf-sh
# SPDX-License-Identifier: ISC
# The installed units: verified, then run by a real systemd in a guest.

# shellcheck source=regress/install/common.sh
. "$(atf_get_srcdir)/common.sh"

test_case verify
verify_body() {
	top_make install PREFIX="$PWD/my tools" ||
	    atf_fail "make install failed"
	atf_check systemd-analyze verify --man=no --recursive-errors=no \
	    "$PWD/my tools"/lib/systemd/system/*
}

test_case guest
guest_body() {
	[ "$(uname -m)" = x86_64 ] ||
	    atf_skip "the x86 guest borrows this machine's systemd"
	top_make install DESTDIR="$PWD/root" PREFIX='/opt/my tools' \
	    UNITDIR=/etc/systemd/system || atf_fail "make install failed"
	rm -r root/opt/*/share/man
	set -- /lib/systemd/systemd /usr/bin/systemctl
	# Since version 255 it starts services through a program of their own.
	[ ! -e /usr/lib/systemd/systemd-executor ] ||
	    set -- "$@" /usr/lib/systemd/systemd-executor
	# shellcheck disable=SC2046
	atf_check cp -L --parents "$@" $(ldd "$@" "$PCTR" |
	    awk '/\/.* \(0x/ { print $(NF - 1) }' | sort -u) root
	# The guest's static pctr goes where the units look.
	ln -sf /work/pctr 'root/opt/my tools/bin/pctr'
	tar -cf root.tar -C root .
	"$TOP/regress/guest/boot" -c 1 -t 280 "$(atf_get_srcdir)/in-guest.sh" \
	    root.tar || atf_fail "failed in the guest"
}
