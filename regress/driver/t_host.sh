#!/usr/bin/env atf-sh
# shellcheck shell=sh
# The core and the families, linked with the PMU model.

# shellcheck source=regress/lib.sh
. "$(atf_get_srcdir)/../lib.sh"
# shellcheck source=regress/driver/lists.sh
. "$TOP/regress/driver/lists.sh"

# check personality[:pose] check ...
check() {
	name=$1
	shift
	atf_check env PERSONALITY="${name%:*}" POSE="${name#*:}" \
	    "$TOP/regress/driver/host-check" "$@"
}

family() {
	# shellcheck disable=SC2086
	check "$1" $COMMON flood unread hotplug handover sleeps polling quiet \
	    unreserved
	check "$1:alone" newcomer
	check "$1:hidden" hidden
	atf_check -o match:'^[0-9a-f]{16}$' env PERSONALITY="$1" CALLS=200000 \
	    "$TOP/regress/driver/host-check" fuzz
}
each_personality family

test_case replay_tagging
replay_tagging_body() {
	check p4 p4_replay
	check p4ht p4_replay
}

test_case shared_response_register
shared_response_register_body() {
	check skylake offcore
}

test_case hypervisors
hypervisors_body() {
	check skylake:kvm dropped cut_short
	check skylake:eventless hidden
	for name in core2 skylake clearwaterforest amd10h amdzen4; do
		check "$name:spartan" unproven exact
	done
}

test_case rewritten_registers
rewritten_registers_body() {
	check skylake disturbed usurped leftovers
	check amdzen4 disturbed usurped
}

test_case errata
errata_body() {
	check skylake:nehalem nehalem
	check skylake:tsx no_counter3
	check p6:pentiumpro no_rdpmc
	check p5 no_rdpmc
}
