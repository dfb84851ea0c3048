#!/usr/bin/env atf-sh
# SPDX-License-Identifier: ISC
# Each limit, past its edge and at it, under caps on memory and time.
# shellcheck disable=SC2016 # other shells, and jq, expand these

# shellcheck source=common.sh
. "$(atf_get_srcdir)/common.sh"

capped() {
	# Only here: the thread that enforces it changes the signal state.
	export ASAN_OPTIONS="${ASAN_OPTIONS-}:hard_rss_limit_mb=2048"
	# shellcheck disable=SC3045 # every sh here has these
	{ [ -n "${SANITIZED-}" ] || ulimit -v 400000; } && ulimit -t 20
}

events() {
	seq -s, -f 'software/config=2,config1=%g/' "$1" "$2"
}

test_case events_in_a_run
events_in_a_run_body() {
	capped
	atf_check pctr -F json -o out -s "$(events 1 1024)" "$WORK" touch 100
	holds out 'length == 1024 and (map(.count) | unique | length == 1)'
	atf_check pctr -a -F json -o out -s "$(events 1 1024)" "$WORK" touch 100
	holds out 'length == 1024 and all(.count >= 100)'
	refuses 125 '1,?024' -s "$(events 1 1025)" true
}

test_case events_standing
events_standing_body() {
	endless_events
	capped
	atf_check fake -s "$(seq -s, -f any/config=%g/ 1024)"
	refuses 1 'at most 1024' -s cs
	pctr -F json >out
	holds out 'length == 1024'
	atf_check pctr -x
}

test_case text_of_an_event
text_of_an_event_body() {
	capped
	name=$(printf 'x%.0s' $(seq 4000))
	atf_check pctr -s "faults/name=$name/"
	pctr -F json >out
	holds out '.[0].event | length == 4000'
	refuses 1 '4 ?KiB|4096' -s "faults/name=$name$name/"
}

test_case size_of_a_file
size_of_a_file_body() {
	capped
	yes '# a comment' | head -c 16777217 >large
	for file in ./large /dev/zero; do
		refuses 125 '16 MiB' -g $file true
		refuses 1 '16 MiB' -l -T $file
	done
}

test_case number_of_cpus
number_of_cpus_body() {
	stand_in 0-8191
	capped
	export FAKE_PERF='1:*=cpu'
	atf_check fake -a -F json -o out -s faults true
	holds out '.[0].count == 8192 * 8193 / 2'
	echo 0-8192 >cpu/online
	atf_check -s exit:125 -e match:'stop at 8191' fake -a -s faults true
}

test_case a_thousand_threads
a_thousand_threads_body() {
	MALLOC_ARENA_MAX=1 "$WORK" threads 1000 ready ready join &
	process=$!
	eventually test -e ready
	capped
	pctr -F json -o out -s faults,minor-faults -p $process \
	    sh -c 'touch go; sleep 100'
	within faults 100000 150000 "$(count out faults)"
}

# Whatever the keeper takes, it must still have the descriptors to answer.
test_case keeper_at_its_limit
keeper_at_its_limit_body() {
	stand_in 0
	add_pmu any 20
	export FAKE_PERF='20:*=cpu'
	# shellcheck disable=SC3045
	ulimit -n 110
	n=0
	while [ $n -lt 110 ] && fake -s any/config=$n/ 2>refusal; do
		n=$((n + 1))
	done
	atf_check -o match:'out of descriptors' cat refusal
	"$HERE/intruder" stall run/socket >ready &
	eventually test -s ready
	atf_check -o save:out pctr -F json
	kill $!
	holds out "length == $n and length > 0"
}

test_case descriptors
descriptors_body() {
	# shellcheck disable=SC3045
	ulimit -n 100
	refuses 125 'out of descriptors.*ulimit' -s "$(events 1 200)" true
	endless_events
	atf_check -s exit:1 -e match:'out of descriptors' \
	    fake -s "$(seq -s, -f any/config=%g/ 200)"
	atf_check ls -A run
}
