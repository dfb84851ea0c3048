#!/usr/bin/env atf-sh
# SPDX-License-Identifier: ISC
# Builds from nothing, with each compiler, C library and make.

# shellcheck source=regress/install/common.sh
. "$(atf_get_srcdir)/common.sh"

# Unoptimized, to be quick.
export CFLAGS=-O0 WERROR=-Werror

# build make argument ...: a second run must change nothing.
build() {
	atf_check -o ignore "$@"
	find . -type f -printf '%T@ %p\n' | sort >../before
	atf_check -o ignore "$@"
	find . -type f -printf '%T@ %p\n' | sort >../after
	atf_check diff ../before ../after
}

# What a user does with the copy installed under $1, once the sources are gone.
main_job() {
	PATH=$1/bin:$PATH
	atf_check_equal "$1/bin/pctr" "$(command -v pctr)"
	works pctr
	atf_check -o match:'select and read CPU' man pctr
	atf_check -o inline:"$1/share/man/man1/pctr.1\n" man -w pctr
	atf_check -o match:BR_MISP_RETIRED man pctr-skylake
	private_keeper
	atf_check pctr -s page-faults
	atf_check -o match:'ctr[0-9]* = *[1-9].*page-faults' pctr
	atf_check pctr -x
}

test_case clone_gcc_gmake cleanup
clone_gcc_gmake_body() {
	atf_check git -c safe.directory='*' clone -q "$TOP" src
	cd src || return
	build make -j4 CC=gcc
	atf_check -o ignore make install PREFIX="$OLDPWD/my tools"
	atf_check -o ignore make dist
	atf_check -o ignore make clean
	atf_check git status --short --ignored
	cd .. && rm -rf src
	main_job "$PWD/my tools"
}
clone_gcc_gmake_cleanup() {
	stop_keeper
}

test_case tarball_clang_bmake cleanup
tarball_clang_bmake_body() {
	unpack
	mkdir bin
	printf '#!/bin/sh\necho git was run >&2; exit 127\n' >bin/git
	chmod +x bin/git
	PATH=$PWD/bin:$PATH
	cd src || return
	find . | sort >../pristine
	build bmake -j4 CC=clang
	atf_check -o ignore bmake install PREFIX="$OLDPWD/my tools"
	# A built tree gives the same tarball again, and cleans back to it.
	atf_check -o ignore bmake dist DISTDIR="$OLDPWD/again"
	tar -tzf "$(cat ../name)" >../first
	atf_check -o file:../first tar -tzf ../again/pctr-*.tar.gz
	atf_check -o ignore bmake clean
	atf_check -o file:../pristine -x 'find . | sort'
	cd .. && rm -rf src
	main_job "$PWD/my tools"
}
tarball_clang_bmake_cleanup() {
	stop_keeper
}

test_case musl_static
musl_static_body() {
	unpack
	atf_check -o ignore make -C src CC=musl-gcc LDFLAGS=-static
	atf_check -o not-match:INTERP readelf -l src/usr.bin/pctr/pctr
	works src/usr.bin/pctr/pctr
}

# cross triplet machine make
cross() {
	unpack
	cd src || return
	atf_check -o ignore "$3" CC="$1-linux-gnu-gcc" LDFLAGS=-static
	for program in pctr pctr-import; do
		atf_check -o match:"Machine: *$2" \
		    readelf -h "usr.bin/$program/$program"
	done
}

test_case cross_aarch64
cross_aarch64_body() {
	cross aarch64 AArch64 make
}

test_case cross_ppc64le
cross_ppc64le_body() {
	cross powerpc64le PowerPC64 bmake
}

test_case cross_i686
cross_i686_body() {
	cross i686 'Intel 80386' make
}
