#!/usr/bin/env atf-sh
# SPDX-License-Identifier: ISC
# Counting a process, a cgroup or the machine, and at intervals.
# shellcheck disable=SC2016 # other shells, and jq, expand these

# shellcheck source=common.sh
. "$(atf_get_srcdir)/common.sh"

test_case threads_old_and_new
threads_old_and_new_body() {
	"$WORK" touch 50000 threads 20 ready ready await go threads 20 join \
	    touch 20000 &
	process=$!
	eventually test -e ready
	pctr -F json -s faults -p $process >out &
	eventually is_counting $!
	touch go
	wait $! || atf_fail "pctr failed"
	within faults 24000 27000 "$(count out faults)"
}

test_case threads_born_all_the_time
threads_born_all_the_time_body() {
	"$WORK" threads 200 churn ready ready await go join touch 400000 &
	process=$!
	eventually test -e ready
	pctr -F json -s faults -p $process sh -c 'touch go; sleep 100' 2>out
	within faults 420000 800000 "$(count out faults)"
	holds out '.[0].status == "counted"'
}

# A thread that was missed is missed in every interval.
test_case threads_that_elude_it
threads_that_elude_it_body() {
	MALLOC_ARENA_MAX=1 "$WORK" threads 300 breed ready ready join &
	eventually test -e ready
	tries=0
	until pctr -F json -w 0.01 -N 3 -s faults,cs -p $! >out &&
	    grep -q disturbed out; do
		[ $((tries += 1)) -lt 50 ] || atf_fail "it always got them all"
	done
	kill $!
	holds out 'length == 6 and all(.status == "disturbed")'
}

test_case ends_with_the_process
ends_with_the_process_body() {
	"$WORK" await go &
	atf_check -e match:faults \
	    pctr -s faults -p $! sh -c 'echo $$ >timer; touch go; sleep 1000'
	is_gone "$(cat timer)" || atf_fail "the command is left"
}

test_case ends_with_the_command
ends_with_the_command_body() {
	sleep 100 &
	eventually grep -q sleep /proc/$!/wchan
	atf_check -s exit:5 pctr -F json -o out -s faults -p $! \
	    sh -c '"$WORK" touch 1000; exit 5'
	holds out '.[0].count == 0 and .[0].status == "counted"'
	atf_check kill $!
}

test_case no_such_process
no_such_process_body() {
	refuses 1 'no such process' -s faults -p 2147483647
	"$WORK" threads 1 ready ready join &
	eventually test -e ready
	for task in "/proc/$!"/task/*; do
		[ "${task##*/}" = $! ] ||
		    refuses 1 'that is a thread' -s faults -p "${task##*/}"
	done
	touch go
}

test_case signals_end_it
signals_end_it_body() {
	for signal in INT TERM HUP; do
		pctr -a -F json -s cpu-clock >out &
		eventually is_counting $!
		kill -$signal $!
		wait $! || atf_fail "$signal: status $?"
		holds out 'length == 1 and .[0].count > 0'
	done
}

test_case machine
machine_body() {
	pctr -a -F json -o out -s cpu-clock,faults sh -c \
	    '"$WORK" touch 10000; sleep 0.5'
	cpus=$(getconf _NPROCESSORS_ONLN)
	holds out "(.[0].count / .[0].elapsed_ns / $cpus - 1 | fabs) < 0.2 and
	    .[1].count >= 10000"
	pctr -a -P -C 0 -F json -o out -s cpu-clock,cs true
	holds out 'map(.cpu) == [0, 0]'
	for cpus in 8000 0,8000; do
		refuses 125 'CPU 8000 is not online' -a -C $cpus true
	done
}

# With a cgroup file system of our own mounting, wherever the machine's is.
in_cgroup() {
	mkdir tree
	atf_check unshare -m sh -c '
	mount -t cgroup2 none tree && mkdir tree/pctr-test-$$ || exit
	NAME=pctr-test-$$ sh -ec "$1"
	status=$?
	rmdir tree/pctr-test-$$
	exit $status' sh "$1"
}

test_case cgroup
cgroup_body() {
	in_cgroup 'pctr -F json -o out -s faults -G "$NAME" sh -c "
	    \"$WORK\" touch 30000
	    echo \$\$ >tree/$NAME/cgroup.procs
	    exec \"$WORK\" touch 50000"'
	within faults 50000 55000 "$(count out faults)"
	refuses 1 'cgroup nonesuch: .*name a directory' -G nonesuch
	rmdir tree
	in_cgroup '! pctr -G "$NAME" -s software/config=9999/ true 2>said'
	atf_check -o match:'perf_event controller' cat said
}

test_case cgroup_ends
cgroup_ends_body() {
	in_cgroup '"$WORK" await go touch 50000 &
	    echo $! >"tree/$NAME/cgroup.procs"
	    pctr -F json -w 0.05 -s faults -G "./tree/$NAME" >out &
	    until [ -s out ]; do sleep 0.01; done
	    touch go
	    wait $!'
	holds out 'map(.count) | add | . >= 50000 and . < 55000'
}

test_case intervals_add_up
intervals_add_up_body() {
	pctr -w 0.02 -F json -o out -s faults \
	    sh -c '"$WORK" touch 50000; sleep 0.2; "$WORK" touch 50000'
	holds out 'length >= 3 and any(.count == 0) and
	    (map(.count) | add | . >= 100000 and . < 105000)'
}

# Were lateness to add up, few rows would fall just after a multiple.
test_case intervals_do_not_drift
intervals_do_not_drift_body() {
	atf_check -o save:out pctr -a -w 0.005 -N 300 -F json -s cs
	holds out 'length == 300 and (.[150:] |
	    map(.time / 0.005 | . - floor) | sort | .[15] < 0.08)'
}

test_case rows_are_flushed
rows_are_flushed_body() {
	pctr -w 0.05 -s cs >out &
	eventually test -s out
	[ "$(wc -c <out)" -lt 4096 ] || atf_fail "rows were held back"
	kill $!
}

test_case count_of_intervals_with_a_command
count_of_intervals_with_a_command_body() {
	atf_check -s exit:9 pctr -w 0.02 -N 2 -F json -o out -s faults \
	    sh -c 'sleep 0.5; exit 9'
	holds out 'length == 2'
	atf_check pctr -a -w 0.02 -N 2 -o out -s faults sleep 1000
}
