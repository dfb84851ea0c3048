#!/usr/bin/env atf-sh
# SPDX-License-Identifier: ISC
# The main job, on this machine's kernel events.
# shellcheck disable=SC2016 # other shells, and jq, expand these

# shellcheck source=common.sh
. "$(atf_get_srcdir)/common.sh"

# Others fault pages too, so a count of the whole machine has a floor only.
test_case select_walk_away_read
select_walk_away_read_body() {
	atf_check pctr -s page-faults
	atf_check "$WORK" touch 10000
	atf_check -o match:'^ ctr0 = [ 0-9]{16}  \[--ku page-faults\]$' pctr
	pctr -F json >out
	holds out 'length == 1 and .[0].count >= 10000 and
	    .[0].status == "counted" and .[0].counter == 0'
	keeper=$(keepers)
	atf_check pctr -x
	is_gone "${keeper:?}" || atf_fail "the keeper remains"
	atf_check ls -A run
}

test_case nothing_selected
nothing_selected_body() {
	atf_check -o not-match:ctr -e match:'no counters are selected' pctr
	atf_check -e ignore pctr -F json
	atf_check -o match:'^event,count,status,' -e ignore pctr -F csv
	atf_check pctr -x
	atf_check pctr -z
	atf_check test ! -e run
}

test_case zero
zero_body() {
	atf_check pctr -s cpu-clock,task-clock
	sleep 1
	atf_check pctr -z -s task-clock
	pctr -F json >out
	holds out '.[0].count - .[1].count >= 1e9'
	atf_check pctr -z
	pctr -F json >after
	holds after "all(.count < $(count out cpu-clock))"
}

test_case adding_keeps_counts
adding_keeps_counts_body() {
	atf_check pctr -s page-faults
	"$WORK" touch 50000
	atf_check pctr -s FAULTS,cs -s page-faults:u,cs
	pctr -F json >out
	holds out 'map(.event) == ["page-faults", "cs", "page-faults:u"] and
	    map(.counter) == [0, 1, 2] and .[0].count - .[2].count >= 50000'
}

test_case all_or_nothing
all_or_nothing_body() {
	refuses 1 nonesuch -s page-faults,nonesuch
	refuses 1 'cannot count it' -s page-faults,software/config=9999/
	atf_check -e ignore pctr -F json
	eventually no_keeper
	atf_check pctr -s cs
	refuses 1 'cannot count it' -s page-faults,software/config=9999/
	refuses 1 'not standing' -x -s cs,page-faults
	refuses 1 "'7' is not standing" -z -s 0,7
	refuses 1 'only a run' -s duration_time
	pctr -F json >out
	holds out 'map(.event) == ["cs"]'
}

test_case stop_some
stop_some_body() {
	atf_check pctr -s faults,cs,cpu-clock,migrations
	atf_check pctr -x -s context-switches -s 2
	atf_check pctr -s minor-faults
	pctr -F json >out
	holds out 'map(.event) == ["faults", "minor-faults", "migrations"]'
	refuses 1 'not standing in that mode' -x -u -s faults
}

test_case per_cpu
per_cpu_body() {
	cpu=$(sed 's/.*[-,]//' /sys/devices/system/cpu/online)
	atf_check pctr -s page-faults
	taskset -c "$cpu" "$WORK" touch 20000
	pctr -P -F json >out
	holds out "length == $(getconf _NPROCESSORS_ONLN) and
	    .[-1].cpu == $cpu and .[-1].count >= 20000"
	pctr -P -C "$cpu,$cpu" -F json >out
	holds out "map(.cpu) == [$cpu]"
	refuses 1 'CPU 8000 is not online' -C "$cpu,8000"
}

test_case openbsd_form
openbsd_form_body() {
	atf_check pctr -s 3 -f cpu-clock
	sleep 0.5
	pctr -F json >before
	atf_check pctr -s 3 -f cpu-clock
	pctr -F json >out
	holds out "length == 1 and .[0].counter == 3 and
	    .[0].enabled_ns < $(field before enabled_ns)"
	refuses 1 'cannot count it' -s 3 -f software/config=9999/
	refuses 1 'by name' -s 3 -f 0 -m 3
	refuses 1 'by name' -s 3 -e
	atf_check -o match:'ctr3 .*cpu-clock' pctr
	atf_check pctr -s 3 -f 0
	atf_check pctr -s 3
	atf_check -e ignore pctr -F json
}

test_case watch
watch_body() {
	refuses 1 'no counters are selected' -w 0.1
	atf_check pctr -C 0 -s cpu-clock
	sleep 1
	atf_check -o save:out pctr -w 0.2 -N 3 -F json
	holds out 'length == 3 and .[2].time >= 0.6 and
	    ((map(.count) | add) / 1e9 - .[2].time | fabs) < 0.3'
}

test_case watch_across_a_zero
watch_across_a_zero_body() {
	atf_check pctr -s cpu-clock
	pctr -w 0.05 -F json >out &
	eventually test -s out
	atf_check pctr -z
	eventually grep -q disturbed out
	kill $!
	wait $! || atf_fail "the watch failed"
	holds out 'all(.count < 1e15) and .[0].status == "counted"'
}

test_case unprivileged
unprivileged_body() {
	atf_check pctr -s cs
	for options in '' -x -z '-s faults'; do
		# shellcheck disable=SC2086
		nobody ./pctr $options >out 2>err && atf_fail "pctr $options"
		atf_check -o match:'permission denied' cat out err
	done
	nobody env -u PCTR_RUNDIR ./pctr 2>err && atf_fail "may look"
	atf_check -o match:'permission denied' cat err
	atf_check -o match:ctr0 pctr
}

test_case demo
demo_body() {
	atf_check -o match:'^ ctr[0-9]+ = +[1-9][0-9]* .*page-faults' \
	    -e ignore sh "$TOP/share/examples/demo.sh"
	atf_check ls -A run
	atf_check pctr -s cs
	atf_check -o match:already sh "$TOP/share/examples/demo.sh"
	atf_check -o match:ctr0 pctr
	nobody sh -s ./pctr <"$TOP/share/examples/demo.sh" >out 2>&1
	atf_check -o match:'permission denied' \
	    -o match:'page-faults:u|perf_event_paranoid' cat out
}
