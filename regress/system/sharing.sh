# SPDX-License-Identifier: ISC
# shellcheck shell=sh disable=SC3044 # suspend is in guest.sh
# On the debug kernel as a Skylake, booted with the NMI watchdog on: the driver,
# the keeper and Linux's perf, all after one PMU.

# shellcheck source=regress/system/checks.sh
. checks.sh

causing '0xc5 42' >misses

command_counts() {
	same "a command" 42 \
	    "$(pctr -F json -s branch-misses sh misses 2>&1 | column count)"
}

watchdog_on() {
	same watchdog 1 "$(cat /proc/sys/kernel/nmi_watchdog)"
	refused 1 nmi_watchdog pctr -d driver -s branch-misses
	says nmi_watchdog "$(pctr -v)"
	said=$(pctr -s branch-misses 2>&1)
	says watchdog "$said"
	same "lines said" 1 "$(echo "$said" | wc -l)"
	happen branch-misses 0xc5
	command_counts
}

driver_holds_the_pmu() {
	quietly pctr -s branch-misses,page-faults
	happen branch-misses 0xc5
	[ "$(standing page-faults)" -gt 0 ] || fail "no page faults beside it"
	refused 1 busy perfcount 0:5:0:u:0
	refused 125 'pctr -x' pctr -s branch-misses touch ran
	says '-d perf' "$said"
	[ ! -e ran ] || fail "the command ran uncounted"
	same "what stood" 1234 "$(standing branch-misses)"
	quietly pctr -x
	same "perf afterwards" 8 "$(perfcount 0:5:0:u:0 -- "inject 0 0xc5 8")"
	command_counts
}

# Standing counters are never scaled, so a fifth has no room.
keeper_is_full() {
	pctr -d perf -s r01d1,r02d1,r04d1,r08d1
	refused 1 r10d1 pctr -s r10d1
	happen r08d1 0x08d1
}

# The keeper reopens by itself, so wait for that without asking it.
reopened() {
	for _ in $(seq 100); do
		! grep -q "^$1 0x18. 0x[4-7].00c5" /proc/pmu/regs || return 0
		sleep 0.1
	done
	fail "CPU $1 does not count again"
}

keeper_hotplug() {
	pctr -d perf -s branch-misses
	pmu inject all 0xc5 100
	offline 1
	same offline 200 "$(standing branch-misses)"
	online 1
	reopened 1
	pmu inject all 0xc5 10
	same online "110 110" "$(standing branch-misses -P)"
	same status disturbed "$(pctr -F json | column status)"
}

keeper_suspend() {
	pctr -d perf -s branch-misses
	pmu inject all 0xc5 100
	same before 200 "$(standing branch-misses)"
	suspend
	reopened 1
	same resumed 200 "$(standing branch-misses)"
	pmu inject all 0xc5 10
	same afterwards "110 110" "$(standing branch-misses -P)"
	same status disturbed "$(pctr -F json | column status)"
}

# Too brief, more often than not, to move the wall clock.
keeper_brief_suspends() {
	echo 0 >/sys/module/suspend/parameters/pm_test_delay
	for _ in 1 2 3; do
		keeper_suspend
		pctr -x
	done
}

machine_suspend() {
	mkfifo resumed
	pctr -a -F json -o rows -s branch-misses \
	    sh -c 'touch begun; cat resumed' &
	until [ -e begun ]; do sleep 0.1; done
	suspend
	reopened 1
	pmu inject all 0xc5 10
	: >resumed
	wait $!
	same "since the suspend" 20 "$(column count <rows)"
	same status disturbed "$(column status <rows)"
}

keeper_new_cpu() {
	pctr -d perf -s branch-misses
	online 2
	reopened 2
	pmu inject all 0xc5 10
	same "with a third CPU" "10 10 10" "$(standing branch-misses -P)"
}

# Six events for four counters, and each must be exact.
rerun() {
	causing '0x01d1 1' '0x02d1 2' '0x04d1 3' '0x08d1 4' '0x10d1 5' \
	    '0x20d1 6' >six
	rows=$(pctr -X -F json -s r01d1,r02d1,r04d1,r08d1,r10d1,r20d1 \
	    sh six 2>&1)
	same counts "1 2 3 4 5 6" "$(echo "$rows" | column count)"
	same "rows counted" 6 "$(echo "$rows" | grep -c '"status":"counted"')"
}

whole_machine() {
	same "-a -P" "5 5" "$(pctr -a -P -F json -s branch-misses \
	    sh -c 'echo inject all 0xc5 5 >/proc/pmu/ctl' 2>&1 | column count)"
}

# Only the misses after the move into the group count.
cgroup() {
	mount -t cgroup -o perf_event none /sys/fs/cgroup
	mkdir /sys/fs/cgroup/job
	echo '. misses; echo $$ >/sys/fs/cgroup/job/tasks; . misses' >move
	same "-G" 42 "$(pctr -G /sys/fs/cgroup/job -F json -s branch-misses \
	    sh move 2>&1 | column count)"
}

unprivileged() {
	pctr -s branch-misses
	refused 1 'root\|privilege\|denied' su nobody -c /work/pctr
}

insmod pctr.ko
check watchdog_on
echo 0 >/proc/sys/kernel/nmi_watchdog
check driver_holds_the_pmu
check unprivileged
check exact -d perf frontend_retired.dsb_miss 0x1c6 extra=0x11
check keeper_is_full
check rerun
check whole_machine
check cgroup
check topdown '50 15 10 25' '0x3c 1000' '0x2c2 2000' '0x10e 2300' '0x10d 25' \
    '0x19c 600'
check keeper_hotplug
check keeper_suspend
check machine_suspend
check keeper_brief_suspends
check keeper_new_cpu
finish
