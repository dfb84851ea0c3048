#!/usr/bin/env atf-sh
# SPDX-License-Identifier: ISC
# Machines that we lack, through a stand-in sysfs and fake_perf.c.
# shellcheck disable=SC2016 # other shells, and jq, expand these

# shellcheck source=common.sh
. "$(atf_get_srcdir)/common.sh"

plain_machine() {
	stand_in 0-1
	add_pmu cpu 4 0-1
}

hybrid_machine() {
	stand_in 0-1
	add_pmu cpu_core 4 0
	add_pmu cpu_atom 10 1
}

test_case no_pmu
no_pmu_body() {
	stand_in 0
	export FAKE_PERF='[034]:*=e2'
	for events in cycles '{faults,cycles}' '{cycles,faults}'; do
		atf_check -s exit:125 \
		    -e match:'^pctr: cycles: .*no PMU.*page-faults' \
		    fake -s "$events" touch ran
	done
	atf_check test ! -e ran
	atf_check -s exit:1 -e match:'no PMU.*page-faults' fake -s faults,cycles
	atf_check ls -A run
	atf_check -e match:'left out the hardware events.*no PMU' \
	    fake -F json -o out true
	holds out 'any(.event == "page-faults") and all(.event != "cycles")'
	atf_check -o match:'obstacle: .*no PMU' fake -v
}

test_case driver_holds_the_pmu
driver_holds_the_pmu_body() {
	plain_machine
	export FAKE_PERF='[034]:*=e16'
	atf_check -s exit:125 -e match:'pctr -x.*-d perf' fake touch ran
	atf_check test ! -e ran
	atf_check -e match:faults fake -s faults true
}

test_case estimates
estimates_body() {
	plain_machine
	export FAKE_PERF='4:11@*=1000,4,1 4:12@*=0,4,0 4:13@*=0,4,4
	    4:14@*=4611686018427387904,2,1 4:15@*=5,100000,99999'
	FAKE_PERF=$(echo "$FAKE_PERF" | xargs)
	fake -F json -o out -s r11,r12,r13 true
	holds out 'map([.count, .status]) ==
	    [[4000, "estimated"], [null, "not-counted"], [0, "counted"]]'
	atf_check -e match:' 4000  r11 .*estimated from 25.0%' \
	    -e match:'not counted  r12 .*-X' \
	    -e match:'^9223372036854775808  r14' -e match:'r15 .* 99.9%' \
	    fake -s r11,r12,r14,r15 true
	atf_check -s exit:125 -e match:'no verdict' \
	    fake -b -R 1 -r 2 -s r12 true ::: true
}

# A CPU that never gave the event a turn is not taken to have had none of it.
test_case estimates_over_cpus
estimates_over_cpus_body() {
	plain_machine
	FAKE_PERF='4:11@0=100,8,4 4:11@1=0,8,0' \
	    fake -a -F json -o out -s r11 true
	holds out '.[0].count == 400 and .[0].status != "counted"'
}

# Time on other CPUs is not time lost to other events.
test_case chosen_cpus_are_not_scaled
chosen_cpus_are_not_scaled_body() {
	plain_machine
	FAKE_PERF='1:9@0=0,100,30 4:11@0=600,100,30 4:12@0=600,100,15' \
	    fake -C 0 -F json -o out -s r11,r12 true
	holds out 'map([.count, .status]) ==
	    [[600, "counted"], [1200, "estimated"]]'
}

test_case exact
exact_body() {
	plain_machine
	export FAKE_PERF='4:*=share1'
	fake -F json -o out -s r11,r12,r13,r14 true
	holds out 'all(.status == "estimated" and .running_ns == 250)'
	seq 3 >input
	fake -X -F json -o out -s r11,r12,r13,r14,faults \
	    sh -c 'wc -l >>lines' <input
	holds out 'all(.status == "counted") and (.[:4] | all(.count == 1000))'
	atf_check -o inline:'3\n' sort -u lines
	atf_check -s exit:125 -e match:'from a pipe' -o ignore \
	    sh -c 'seq 3 | { sleep 0.2; fake -X -s r11,r12 cat; }'
	atf_check -s exit:125 -e match:'from a pipe' -o ignore \
	    sh -c 'yes | { sleep 0.1; fake -X -s r11,r12 \
	    sh -c "head -1; sleep 0.1"; }'
	atf_check -e ignore sh -c 'seq 3 | fake -X -s r11,r12 true'
	FAKE_PERF='4:*=share0' atf_check -e match:'others hold.*pctr -x' \
	    fake -X -s r11 true
}

test_case hybrid_total
hybrid_total_body() {
	hybrid_machine
	FAKE_PERF='4:11@*=900,100,90 10:11@*=50,100,10' \
	    fake -F json -o out -s r11 true
	holds out 'map([.event, .count, .status]) == [["r11", 950, "counted"]]'
	FAKE_PERF='4:11@*=0,100,0 10:11@*=50,100,100' \
	    fake -F json -o out -s r11 true
	holds out 'map([.count, .status]) == [[50, "counted"]]'
	FAKE_PERF='4:11@*=400,100,40 10:11@*=50,100,10' \
	    fake -F json -o out -s r11 true
	holds out 'map([.count, .status]) == [[900, "estimated"]]'
}

test_case hybrid_one_type
hybrid_one_type_body() {
	hybrid_machine
	FAKE_PERF='1:9@0=0,100,90 4:11@0=900,100,90' \
	    fake -F json -o out -s cpu_core/r11/ true
	holds out 'map([.count, .status]) == [[900, "counted"]]'
	FAKE_PERF='1:9@0=0,100,0 4:11@0=0,100,0' \
	    atf_check -e match:'not counted.*never ran on a core that has it' \
	    fake -s cpu_core/r11/ true
	atf_check -s exit:125 -e match:'none of those CPUs' \
	    fake -a -C 1 -s cpu_core/r11/ true
}

test_case faked_pmu
faked_pmu_body() {
	plain_machine
	export FAKE_PERF='[04]:*=0,100,100 1:9@*=0,100,100'
	for options in -sinstructions -scycles -sr11,instructions \
	    '-P -sinstructions'; do
		# shellcheck disable=SC2086
		atf_check -e match:'read 0.*virtual' \
		    fake -F json -o out $options true
		holds out 'length > 0 and all(.count == null)'
	done
}

test_case default_set_names_what_it_lacks
default_set_names_what_it_lacks_body() {
	atf_check -e match:'left out context-switches, cpu-migrations.*mode' \
	    pctr -u true
}

test_case eviction_harms_no_other_event
eviction_harms_no_other_event_body() {
	plain_machine
	FAKE_PERF='4:11@*=evicted 4:12@*=cpu' \
	    fake -a -F json -o out -s r11:D,r12 true
	holds out 'map([.count, .status]) ==
	    [[null, "not-counted"], [3, "counted"]]'
}

test_case standing_counter_must_fit
standing_counter_must_fit_body() {
	plain_machine
	export FAKE_PERF='4:11@*=cpu 4:12@0=cpu 4:12@1=evicted'
	atf_check fake -d perf -s r11
	atf_check -s exit:1 -e match:'r12: no counter is free' \
	    fake -d perf -s faults,r12
	fake -F json >out
	holds out 'map([.event, .count, .status]) == [["r11", 3, "counted"]]'
}

test_case package_is_counted_once
package_is_counted_once_body() {
	stand_in 0-3
	add_pmu power 20
	mkdir pmu/power/events pmu/power/format
	echo 0,2 >pmu/power/cpumask
	echo config:0-7 >pmu/power/format/event
	echo event=2 >pmu/power/events/energy-pkg
	echo 0.5 >pmu/power/events/energy-pkg.scale
	echo Joules >pmu/power/events/energy-pkg.unit
	export FAKE_PERF='20:2@*=cpu'
	fake -a -F json -o out -s power/energy-pkg/ true
	holds out '.[0] | .count == 4 and .scale == 0.5 and .unit == "Joules"'
	atf_check -s exit:125 -e match:'use -a' fake -s power/energy-pkg/ true
	atf_check fake -s power/energy-pkg/
	atf_check -o match:' 4  .*= 2.000 Joules' fake
}

test_case holes_among_cpus
holes_among_cpus_body() {
	stand_in 1,3-4
	export FAKE_PERF='1:*=cpu'
	fake -a -P -F json -o out -s faults true
	holds out 'map([.cpu, .count]) == [[1, 2], [3, 4], [4, 5]]'
	atf_check fake -C 1,4 -s faults
	atf_check -s exit:1 -e match:'already stands on other CPUs' \
	    fake -s faults
	atf_check fake -C 4,1 -s faults
	fake -C 3 -F json >out
	holds out '.[0].count == null'
}

test_case a_thousand_cpus
a_thousand_cpus_body() {
	stand_in 0-63,72-583,1024-1470,8191
	export FAKE_PERF='1:*=cpu'
	total=$({ seq 1 64; seq 73 584; seq 1025 1471; echo 8192; } | jq -s add)
	# shellcheck disable=SC3045 # every sh here has it
	ulimit -Sn 1024
	fake -a -F json -o out -s faults,cs,migrations true
	holds out "length == 3 and all(.count == $total)"
	atf_check fake -s faults,cs,migrations
	fake -F json >out
	holds out "length == 3 and all(.count == $total)"
	fake -P -F json >out
	holds out 'length == 3072 and all(.count == .cpu + 1)'
	atf_check -s exit:1 -e match:'CPU 64 is not online' fake -C 64
}

test_case cpu_that_comes_later
cpu_that_comes_later_body() {
	stand_in 0
	export FAKE_PERF='1:*=cpu'
	atf_check fake -s faults
	echo 0,5 >cpu/online
	fake -P -F json >out
	holds out 'map([.cpu, .status]) == [[0, "counted"], [5, "disturbed"]]'
	atf_check fake -z
	fake -F json >out
	holds out '.[0].status == "counted"'
}

# In a container, say, no uevent tells that the CPU has been away.
test_case time_that_has_stopped
time_that_has_stopped_body() {
	plain_machine
	FAKE_PERF='4:11@0=cpu 4:11@1=5,9,9' atf_check fake -d perf -s r11
	fake -P -F json >out
	holds out 'map(.status) == ["counted", "disturbed"]'
}

test_case task_on_a_cpu_that_comes_later
task_on_a_cpu_that_comes_later_body() {
	stand_in 0
	fake -P -F json -o out -s faults sh -c 'echo 0-1 >cpu/online'
	holds out 'map(.status) == ["disturbed"]'
}

test_case pmu_that_cannot_count_guests
pmu_that_cannot_count_guests_body() {
	plain_machine
	FAKE_PERF='4:11@*=host' fake -a -F json -o out -s r11 true
	holds out 'map(.count) == [3]'
}

test_case group_that_falls_apart
group_that_falls_apart_body() {
	stand_in 0
	FAKE_PERF='1:*=apart' fake -a -F json -o out -s faults,cs true
	holds out 'map(.count) == [1, 11]'
}

test_case process_that_forks_as_we_attach
process_that_forks_as_we_attach_body() {
	plain_machine
	export FAKE_PERF='4:11@*=cpu 4:12@*=once 4:13@*=e22'
	atf_check fake -o out -s '{r11,r12}' -p $$ true
	atf_check -s exit:125 -e match:'r13: Linux refuses' \
	    fake -s '{r11,r13}' -p $$ true
}

test_case user_mode_only
user_mode_only_body() {
	stand_in 0
	export FAKE_PARANOID=2
	atf_check -e match:'user mode only.*paranoid is 2.*paranoid=1' \
	    fake -F json -o out -s faults,cs,task-clock sleep 0.05
	holds out 'map(.mode) == ["user", null, null] and all(.count > 0)'
	atf_check -e match:' faults:u' fake -s faults true
	for events in faults:k migrations; do
		atf_check -s exit:125 -e match:'is 2.*paranoid=1$' \
		    fake -s $events true
	done
	atf_check -e match:'left out cpu-migrations' fake true
	atf_check -s exit:125 -e match:'is 2.*paranoid=0$' fake -a true
	atf_check -s exit:1 -e match:'is 2.*paranoid=0$' fake -s faults
	atf_check -o match:'user mode only' fake -v
}

test_case nothing_allowed
nothing_allowed_body() {
	stand_in 0
	export FAKE_PARANOID=3
	for level in 3 4; do
		echo $level >paranoid
		atf_check -s exit:125 \
		    -e match:"paranoid is $level.*paranoid=2\$" fake touch ran
	done
	atf_check test ! -e ran
	atf_check -o match:'obstacle: .*paranoid is 4' fake -v
}
