#!/usr/bin/env atf-sh
# SPDX-License-Identifier: ISC
# shellcheck shell=sh
# Linux's perf driver judges the model, before the model judges pctr.

# shellcheck source=regress/lib.sh
. "$(atf_get_srcdir)/../lib.sh"

judge() {
	here=$TOP/regress/guest
	atf_check "$here/boot" -k debug -p "$@" "$here/judge.sh" \
	    "$here/out/x86_64/perfcount"
}

test_case skylake
skylake_body() { judge skylake; }

test_case hybrid
hybrid_body() { judge alderlake -c 4; }

test_case zen3
zen3_body() { judge amdzen3; }

test_case perfmon_v2
perfmon_v2_body() { judge amdzen5; }

test_case p6
p6_body() { judge p6; }

test_case p4
p4_body() { judge p4ht; }
