# SPDX-License-Identifier: ISC
# shellcheck shell=sh
# Runs in the guest, before the test's script; README describes these.

fail() {
	echo "FAILED: $*" >&2
	exit 1
}

same() {
	[ "$2" = "$3" ] || fail "$1: expected \"$2\", got \"$3\""
}

pmu() {
	echo "$*" >/proc/pmu/ctl || fail "the model refuses \"$*\""
}

pmustat() {
	sed -n "s/^$1 //p" /proc/pmu/stats
}

offline() {
	echo 0 >"/sys/devices/system/cpu/cpu$1/online"
}

online() {
	echo 1 >"/sys/devices/system/cpu/cpu$1/online"
}

suspend() {
	echo core >/sys/power/pm_test
	echo deep >/sys/power/mem_sleep
	echo mem >/sys/power/state
}
