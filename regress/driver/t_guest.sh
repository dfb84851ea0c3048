#!/usr/bin/env atf-sh
# shellcheck shell=sh disable=SC2016
# The module in guests.  Any warning in the kernel's log fails the case.

# shellcheck source=regress/lib.sh
. "$(atf_get_srcdir)/../lib.sh"
# shellcheck source=regress/driver/lists.sh
. "$TOP/regress/driver/lists.sh"

# guest [boot option ...] <script
guest() {
	cat >script
	here=$TOP/regress/driver
	atf_check -o ignore "$TOP/regress/guest/boot" -t 800 "$@" script \
	    "$here/guest-check" "$here/guest-check32" "$here/openbsd"
}

# Every family through the real attachment; t_host.sh has all the variants.
family() {
	guest -p "$1" <<-EOF
	insmod pctr.ko
	guest-check $(echo "$COMMON" | tr '\n' ' ')
	case $1 in p4*) guest-check p4_replay ;; esac
	EOF
}
PERSONALITIES="p5 p6 p4 p4ht k8"
each_personality family

test_case hybrid
hybrid_body() {
	guest -k debug -p alderlake <<-'EOF'
	insmod pctr.ko
	guest-check describe exact wide independent faults take_turns
	EOF
}

# Linux leaves a P6's enable bit set.
test_case p6_after_perf
p6_after_perf_body() {
	guest -k debug -p p6 <<-'EOF'
	insmod pctr.ko
	guest-check take_turns independent
	EOF
}

# One boot as Skylake for all that takes no time.
test_case guards
guards_body() {
	guest -k debug <<-'EOF'
	pmu hypervisor hide
	insmod pctr.ko
	guest-check hidden
	rmmod pctr
	pmu hypervisor none

	insmod pctr.ko
	guest-check unproven exact faults faked firmware disturbed offcore
	guest-check rights capabilities flood
	guest-check32 describe exact wide replace too_small rights
	guest-check sleeps busy_sleep take_turns

	nobody() { su nobody -c "/work/openbsd $*"; }
	same mode "crw------- 0 0" "$(stat -c '%A %u %g' /dev/pctr)"
	! nobody || fail "anyone may read"
	chmod 666 /dev/pctr
	same "a granted read" "0=0 0=0 0=0 0=0" "$(nobody)"
	! nobody 0 c4 0 || fail "anyone may program"
	EOF
}

# Linux 6.12 leaves its reservation open on version 6, and 6.1 has none of it.
test_case version6
version6_body() {
	guest -k debug -p clearwaterforest <<-'EOF'
	insmod pctr.ko
	guest-check never_shares
	EOF
	guest -p clearwaterforest <<-'EOF'
	insmod pctr.ko
	guest-check describe exact wide
	EOF
}

# unread personality period
unread() {
	guest -k debug -c 1 -p "$1" <<-EOF
	insmod pctr.ko poll_ms=3600000
	cd /sys/module/pctr/parameters
	same "the idle period" 0 \$(cat period_ms)
	for poll in 3600000 0; do
		echo \$poll >poll_ms
		openbsd 0 c4 0
		same "the default period" $2 \$(cat period_ms)
		openbsd 0
	done
	echo 1 >poll_ms
	guest-check unread
	sleep 0.1
	polls=\$(cat polls)
	sleep 0.1
	same "polls while idle" \$polls \$(cat polls)
	EOF
}

test_case wraps_40_bits
wraps_40_bits_body() {
	unread core2 5000
}

test_case wraps_48_bits
wraps_48_bits_body() {
	unread amdzen3 60000
}

# On Zen 4, Linux clears the global enable register of a CPU that starts.
test_case hotplug
hotplug_body() {
	guest -k debug -p amdzen4 -m 1 -a rcupdate.rcu_expedited=1 <<-'EOF'
	insmod pctr.ko
	guest-check newcomer hotplug sleeps take_turns
	EOF
}

test_case watchdog_and_stress
watchdog_and_stress_body() {
	guest -k debug -a 'nmi_watchdog=1 rcupdate.rcu_expedited=1' <<-'EOF'
	insmod pctr.ko poll_ms=20
	guest-check watchdog
	# What the watchdog left in CPU 1 would not outlast its first reset.
	offline 1
	online 1
	guest-check stress
	EOF
}

# Objects that were lost only just now pass the first scan.
test_case reloads
reloads_body() {
	guest -k debug -c 1 -a 'kmemleak=on rcupdate.rcu_expedited=1' <<-'EOF'
	insmod pctr.ko
	guest-check reloads
	rmmod pctr
	mount -t debugfs debugfs /sys/kernel/debug
	echo scan >/sys/kernel/debug/kmemleak
	echo scan >/sys/kernel/debug/kmemleak
	same leaks "" "$(cat /sys/kernel/debug/kmemleak)"
	EOF
}

test_case fuzz
fuzz_body() {
	guest -k debug -c 1 <<-'EOF'
	insmod pctr.ko
	CALLS=1000000 guest-check fuzz
	export CALLS=30000
	digest=$(guest-check fuzz)
	same "a 32-bit program's answers" "$digest" "$(guest-check32 fuzz)"
	EOF
}

# openbsd personality
openbsd() {
	guest -p "$1" <<-'EOF'
	insmod pctr.ko
	same "at first" "0=0 0=0 0=0 0=0" "$(openbsd)"
	openbsd 0 c2 0
	openbsd 3 2e 41
	pmu inject 0 0xc2 1000
	pmu inject 1 0xc2 234
	pmu inject 1 0xc2 9 k
	pmu inject 1 0x412e 77
	same counts "4100c2=1234 0=0 0=0 41412e=77" "$(openbsd)"
	for step in 1 2 3; do
		pmu inject all 0xc2 100000000000000
		openbsd >/dev/null
	done
	openbsd 3 2e 41
	same "past 48 bits" "4100c2=600000000001234 0=0 0=0 41412e=0" \
	    "$(openbsd)"
	openbsd 0
	openbsd 3
	same stopped "0=0 0=0 0=0 0=0" "$(openbsd)"
	guest-check describe exact wide sleeps
	EOF
}

test_case openbsd_skylake
openbsd_skylake_body() {
	openbsd skylake
}

test_case openbsd_zen3
openbsd_zen3_body() {
	openbsd amdzen3
}
