#!/usr/bin/env atf-sh
# SPDX-License-Identifier: ISC
# make install and make uninstall.

# shellcheck source=regress/install/common.sh
. "$(atf_get_srcdir)/common.sh"

test_case staged
staged_body() {
	stage="$PWD/it's a stage" prefix='/opt/R&D 100%'
	umask 077
	atf_check make -s -C "$TOP" -o all install DESTDIR="$stage" \
	    PREFIX="$prefix"
	cd "$stage$prefix" || atf_fail "nothing was installed"
	atf_check -o ignore ls bin/pctr bin/pctr-import \
	    share/man/man1/pctr.1 share/man/man1/pctr-import.1 \
	    share/man/man4/pctr.4 share/man/man5/pctr-set.5 \
	    share/man/man5/pctr-table.5 share/man/man7/pctr-events.7 \
	    share/man/man7/pctr-p4.7 share/doc/pctr/examples/60-pctr.rules \
	    share/bash-completion/completions/pctr \
	    share/zsh/site-functions/_pctr \
	    share/fish/vendor_completions.d/pctr.fish \
	    lib/systemd/system/pctr-prom.timer
	atf_check -o match:faults \
	    bin/pctr -n -g share/doc/pctr/examples/faults.set
	# All can read, only the owner can write, nothing is enabled or granted.
	atf_check find "$stage" ! -perm 644 ! -perm 755 -o -name '*.wants' \
	    -o -name rules.d
	atf_check -s exit:1 grep -rlF -e "$stage" -e @BINDIR@ -e @DATADIR@ .
	atf_check grep -qF '"PCTR=/opt/R&D 100%%/bin/pctr"' \
	    lib/systemd/system/pctr.service
	cd "$OLDPWD" || return
	atf_check make -s -C "$TOP" uninstall DESTDIR="$stage" PREFIX="$prefix"
	atf_check ls -A "$stage"
}

test_case headers
headers_body() {
	top_make install PREFIX="$PWD/p" || atf_fail "make install failed"
	for header in pctr.h machine/pctr.h dev/pctr/pctr.h; do
		printf '#include <%s>\n%s\n' "$header" \
		    'struct pctrst st; unsigned long request = PCIOCRD;' >use.c
		atf_check cc -Wall -Werror -Ip/include -c use.c
	done
}

test_case uninstall_spares_others
uninstall_spares_others_body() {
	mkdir -p p/bin p/share/man/man1
	touch p/share/man/man1/pctr-mine.1
	find p | sort >before
	top_make install PREFIX="$PWD/p/" || atf_fail "make install failed"
	top_make install PREFIX="$PWD/p" || atf_fail "the upgrade failed"
	touch p/include/other.h
	atf_check make -s -C "$TOP" uninstall PREFIX="$PWD/p"
	atf_check rm p/include/other.h
	atf_check rmdir p/include
	atf_check -o file:before -x 'find p | sort'
}

test_case refusals
refusals_body() {
	# Not every shell expands the tilde in PREFIX=~/.local.
	# shellcheck disable=SC2088
	for prefix in '~/.local' local; do
		atf_check -s exit:2 -e match:'not an absolute path' make -s \
		    -C "$TOP" -o all install DESTDIR="$PWD/d" PREFIX="$prefix"
	done
	atf_check -s exit:2 -e match:'give the PREFIX' \
	    make -s -C "$TOP" uninstall DESTDIR="$PWD/d"
	atf_check test ! -e d
}
