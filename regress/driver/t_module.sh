#!/usr/bin/env atf-sh
# shellcheck shell=sh
# The module builds for each kernel without a word from the compiler.

# shellcheck source=regress/lib.sh
. "$(atf_get_srcdir)/../lib.sh"

unset CC CFLAGS LDFLAGS MAKEFLAGS

# The sources, without what a build in the checkout may have left.
copy_sources() {
	cp -R "$TOP/sys" sys
	atf_check make -s -C sys/linux clean
	find sys -type f | sort >clean
}

# builds make kernel
builds() {
	copy_sources
	atf_check "$1" -s -C sys/linux module KCFLAGS=-Werror \
	    KDIR="$("$TOP/regress/guest/kdir" "$2")"
	atf_check -o match:'license=Dual BSD/GPL' strings sys/linux/pctr.ko
	atf_check "$1" -s -C sys/linux clean
	atf_check -o file:clean -x 'find sys -type f | sort'
}

test_case linux_6_1
linux_6_1_body() {
	builds bmake stock
}

test_case linux_6_12
linux_6_12_body() {
	builds make 6.12
}

test_case newest
newest_body() {
	builds make newest
}

test_case i386
i386_body() {
	builds make 686
}

test_case no_headers
no_headers_body() {
	copy_sources
	atf_check -s not-exit:0 -e match:'no kernel headers in /none' \
	    make -s -C sys/linux module KDIR=/none
}
