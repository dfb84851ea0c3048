# shellcheck shell=sh
# SPDX-License-Identifier: ISC
# Sourced by the tests of this folder.  Each has a run directory of its own,
# and a keeper goes when kyua removes that.

# shellcheck source=../lib.sh
. "$(atf_get_srcdir)/../lib.sh"

HERE=$TOP/regress/tool
WORK=$HERE/work
PCTR_RUNDIR=$PWD/run
PATH=$TOP/usr.bin/pctr:$PATH
export HERE WORK PCTR_RUNDIR

# field file key [condition]: that key of the JSON rows, or of those that match.
field() {
	jq -r "select(${3:-.event}) | .$2" "$1" || atf_fail "$1 is not JSON"
}

# count file event
count() {
	field "$1" count ".event == \"$2\""
}

# within what low high value
within() {
	{ [ "$4" -ge "$2" ] && [ "$4" -le "$3" ]; } ||
	    atf_fail "$1 is '$4', not from $2 to $3"
}

# holds file expression: of the array of all its rows.
holds() {
	jq -se "$2" "$1" >/dev/null && return
	echo "$2"
	cat "$1"
	atf_fail "the rows are not as expected"
}

# refuses status pattern argument ...: with one line, and nothing else.
refuses() {
	status=$1 pattern=$2
	shift 2
	atf_check -s exit:"$status" -e save:refusal pctr "$@"
	atf_check -o match:"^pctr: .*$pattern" cat refusal
	atf_check_equal 1 "$(wc -l <refusal)"
}

# eventually command ...
eventually() {
	tries=0
	until "$@"; do
		[ $((tries += 1)) -lt 2000 ] || atf_fail "never: $*"
		sleep 0.01
	done
}

# is_gone pid: a zombie is init's business.
is_gone() {
	! grep -qs '^State:.[^Z]' "/proc/$1/status"
}

# interrupt command: run it on a terminal, and type ^C once "ready" exists.
interrupt() {
	rm -f ready over
	{
		eventually test -e ready
		printf '\003'
		eventually test -e over
	} | {
		SHELL=/bin/sh env --default-signal timeout 20 \
		    script -qec "exec $1" /dev/null
		echo $? >over
	}
}

# is_counting pid: it has opened its counters and waits.
is_counting() {
	find "/proc/$1/fd" -lname '*perf_event*' | grep -q . &&
	    grep -qs poll "/proc/$1/wchan"
}

# The living keepers of this test.
keepers() {
	for pid in $(pgrep -x pctr); do
		if tr '\0' '\n' <"/proc/$pid/environ" |
		    grep -qxF "PCTR_RUNDIR=$PCTR_RUNDIR"; then
			echo "$pid"
		fi
	done 2>/dev/null
}

no_keeper() {
	[ -z "$(keepers)" ]
}

# nobody command ...: in a directory that it can use, with copies of ours.
nobody() {
	if [ ! -d public ]; then
		mkdir -m 777 public
		cp "$PCTR" "$WORK" "$HERE/intruder" public
	fi
	(cd public && setpriv --reuid=65534 --regid=65534 --clear-groups "$@")
}

# A stand-in machine: its files are in cpu/, pmu/ and paranoid, and the command
# "fake" runs pctr on it, with fake_perf.c for a kernel.
stand_in() {
	mkdir -p cpu pmu bin
	echo "$1" >cpu/online
	echo 2 >paranoid
	cat >bin/fake <<-EOF
	#!/bin/sh
	exec unshare -m sh -ec '
	mount --bind "$PWD/cpu" /sys/devices/system/cpu
	mount --bind "$PWD/pmu" /sys/bus/event_source/devices
	mount --bind "$PWD/paranoid" /proc/sys/kernel/perf_event_paranoid
	LD_PRELOAD="$HERE/fake_perf.so" exec "$PCTR" "\$@"' sh "\$@"
	EOF
	chmod +x bin/fake
	PATH=$PWD/bin:$PATH
}

# A stand-in machine with as many distinct events as one likes: any/config=N/.
endless_events() {
	stand_in 0-1
	add_pmu any 20
	export FAKE_PERF='20:*=cpu'
}

# add_pmu name type [cpus]
add_pmu() {
	mkdir -p "pmu/$1"
	echo "$2" >"pmu/$1/type"
	[ $# = 2 ] || echo "$3" >"pmu/$1/cpus"
}
