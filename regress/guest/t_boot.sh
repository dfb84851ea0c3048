#!/usr/bin/env atf-sh
# SPDX-License-Identifier: ISC
# shellcheck shell=sh
# A guest that goes wrong must fail its test.

# shellcheck source=regress/lib.sh
. "$(atf_get_srcdir)/../lib.sh"

BOOT=$TOP/regress/guest/boot

test_case status_and_output
status_and_output_body() {
	echo 'echo one; (exit 7); echo two' >script
	atf_check -s exit:7 -o inline:'one\n' "$BOOT" -k arm64 script
}

# Stopping the watchdog writes a register, and does not expect a fault.
test_case kernel_warning
kernel_warning_body() {
	echo 'pmu fail 1; echo 0 >/proc/sys/kernel/nmi_watchdog' >script
	atf_check -s exit:125 -e match:'kernel complained' \
	    "$BOOT" -k debug -c 1 -a nmi_watchdog=1 script
}

test_case panic
panic_body() {
	echo 'echo c >/proc/sysrq-trigger' >script
	atf_check -s exit:125 -e match:'Kernel panic' "$BOOT" -k arm64 script
}

test_case time_limit
time_limit_body() {
	echo 'sleep 100' >script
	atf_check -s exit:125 -e match:'over 1 seconds' "$BOOT" -t 1 script
}
