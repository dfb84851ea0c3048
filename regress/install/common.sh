# shellcheck shell=sh
# Sourced by this folder's tests.

# shellcheck source=regress/lib.sh
. "$(atf_get_srcdir)/../lib.sh"

unset MAKE MAKEFLAGS MAKELEVEL MFLAGS CC CFLAGS CPPFLAGS LDFLAGS
unset DESTDIR PREFIX

# cached name: set $CACHED to what "deps name" has made.
cached() {
	CACHED=${PCTR_CACHE:?run the tests with regress/run}/install-$1
	[ -e "$CACHED/done" ] || atf_fail "no $CACHED; run make deps"
}

# Make a target of the built tree, without building in it beside other tests.
top_make() {
	make -s -C "$TOP" -o all "$@"
}

# Unpack the tarball, as "src".
unpack() {
	atf_check -o save:name make -s -C "$TOP" dist DISTDIR="$PWD"
	mkdir src
	atf_check tar -xzf "$(cat name)" -C src --strip-components=1
}

# A case that uses a keeper has one of its own, and stops it in its cleanup.
private_keeper() {
	[ "$(id -u)" = 0 ] || atf_skip "standing counters need root"
	export PCTR_RUNDIR="$PWD/run"
}

stop_keeper() {
	PCTR_RUNDIR=$PWD/run "$PCTR" -d perf -x || true
}

# works pctr: it counts a command, and has its tables and sets.
works() {
	atf_check -e match:'"count":[1-9]' "$1" -F json -s page-faults true
	atf_check -o match:'"raw":"0xc5"' "$1" -F json -T skylake -n \
	    -s br_misp_retired.all_branches
	atf_check -o match:topdown "$1" -L
}
