#!/usr/bin/env atf-sh
# SPDX-License-Identifier: ISC
# shellcheck shell=sh
# The tool, end to end, in guests.  Each case is one boot.

# shellcheck source=regress/lib.sh
. "$(atf_get_srcdir)/../lib.sh"

HERE=$TOP/regress/system

# guest 'boot options' script [file ...]
guest() {
	options=$1 script=$HERE/$2
	shift 2
	# shellcheck disable=SC2086
	atf_check "$HERE/../guest/boot" $options "$script" \
	    "$HERE/checks.sh" "$@"
}

for cpu in p5 p6 p4 p4ht core core2 skylake sapphirerapids alderlake \
    clearwaterforest k7 k8 amd10h amd15h amdzen3 amdzen5; do
	test_case "driver_$cpu"
	eval "driver_${cpu}_body() { guest '-p $cpu' families.sh; }"
done

# As with a real one, its suspend is long enough to show on the wall clock.
test_case beside_perf
beside_perf_body() {
	arguments='-a nmi_watchdog=1 -a suspend.pm_test_delay=2'
	guest "-t 240 -k debug -c 3 -m 2 $arguments" sharing.sh \
	    "$HERE/../guest/out/x86_64/perfcount"
}

test_case perf_hybrid
perf_hybrid_body() { guest '-k debug -p alderlake' linux.sh; }

# The clock counts instructions, so that a busy host cannot bend the rates.
test_case perf_p6
perf_p6_body() {
	guest '-i -k debug -p p6' linux.sh "$HERE/out/x86_64/loop100"
}

test_case perf_zen5
perf_zen5_body() { guest '-k debug -p amdzen5' linux.sh; }

test_case perf_p4
perf_p4_body() { guest '-k debug -p p4ht' linux.sh; }

test_case arm64
arm64_body() { guest '-k arm64' arm64.sh "$HERE"/out/arm64/*; }

test_case power8
power8_body() {
	"$PCTR" -T power8 -l -F json >list
	jq -r 'select(.raw) | .raw' list >events
	[ "$(wc -l <events)" -gt 900 ] || atf_fail "too few events"

	# Mix the table, so that unlike events meet, and plan it in batches.
	jq -r 'select(.raw) | .event' list |
	    awk '{ print NR * 389 % 1009, $0 }' | sort -n | cut -d ' ' -f 2 |
	    xargs -n 40 | tr ' ' , >batches
	while read -r batch; do
		atf_check -o save:plan "$PCTR" -n -T power8 -F json -s "$batch"
		jq -rs 'group_by(.group)[] | map(.raw) | join(" ")' plan
	done <batches | grep '^0x' >groups
	[ "$(wc -w <groups)" -eq "$(wc -l <events)" ] ||
	    atf_fail "the plans lost events"
	[ "$(wc -l <groups)" -lt $(($(wc -l <events) / 2)) ] ||
	    atf_fail "the events were hardly grouped"
	guest '-k ppc64le -c 1' power8.sh "$HERE"/out/ppc64le/* events groups
}
