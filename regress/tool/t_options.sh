#!/usr/bin/env atf-sh
# SPDX-License-Identifier: ISC
# Usage errors: one line, and nothing runs or changes.
# shellcheck disable=SC2016 # other shells, and jq, expand these

# shellcheck source=common.sh
. "$(atf_get_srcdir)/common.sh"

test_case help_and_version
help_and_version_body() {
	atf_check -o match:'^usage: pctr' pctr -h
	atf_check -o match:'^usage: pctr' pctr --help
	atf_check -o match:'^pctr [0-9]+\.[0-9]+$' pctr -V
	atf_check -o match:'^pctr [0-9]+\.[0-9]+$' pctr --version
}

test_case habits_from_perf
habits_from_perf_body() {
	refuses 125 'use -s cycles' -e cycles touch ran
	refuses 125 'use -w 1$' -I 1000
	refuses 1 'use -w' -I1000
	refuses 1 'use -x -s cycles' -x cycles
	refuses 1 '-F csv' -x, touch ran
	refuses 125 '-F json' -j touch ran
	refuses 125 '--repeat' --repeat=3 touch ran
	atf_check test ! -e ran
}

test_case options_with_no_meaning
options_with_no_meaning_body() {
	for options in -u -k -O -X '-N 3' '-W 1' '-R 1' '-r 2' -b -e '-m 1' -n \
	    '-z -x' '-x -P' '-z -C 0' '-x -u' '-l -s cs' '-l a b' '-L x' \
	    '-L -u' '-a -O' \
	    '-s cs -P' '-s cs -F json' '-s cs -t 1' '-s cs -T p6' '-f c0' \
	    '-s 0 -s 1' '-s 0 -s cs' '-s 0 -f c0 x' '-s 0 -f c0 -w 1' \
	    '-n -s cs -a' '-n -s cs x' '-v -u' '-a -p 1' '-a -G x' '-a -N 1' \
	    '-a -X' '-l -F prom' '-w 1 -F prom' '-a -d driver' '-w 1 -u'; do
		# shellcheck disable=SC2086
		refuses 1 '' -o out $options
		# shellcheck disable=SC2086
		refuses 1 '' $options
	done
	for options in '-r 2 -w 1' '-X -w 1' '-b -P' '-R 1' '-W 1' '-N 1' -i \
	    '-F prom' '-d driver' '-T p6' '-r 1 -r 2'; do
		# shellcheck disable=SC2086
		refuses 125 '' $options touch ran
	done
	atf_check test ! -e ran -a ! -e out -a ! -e run
}

test_case bad_values
bad_values_body() {
	for value in '' 0 -1 1.5 3x ' 3' 99999999999999999999; do
		refuses 125 'number of runs is' -r "$value" true
		refuses 1 'process id is' -p "$value"
	done
	for value in '' 0 -1 nan inf 1ms 0,5 1e300; do
		refuses 1 'wait in seconds is invalid' -a -w "$value"
	done
	for value in '' a 1- 2-1 0,,1 '0,' -1; do
		refuses 1 'not a list of CPUs' -a -C "$value"
	done
	refuses 1 'CPU numbers stop at 8191' -C 0-8192
	refuses 1 'text, csv, json or prom' -F xml
	refuses 1 'driver or perf' -d both
	refuses 1 'needs an argument' -s
	refuses 1 'counter number is too large: 99999' -s 99999 -f c0
}

test_case showing_a_stop
showing_a_stop_body() {
	pctr -n -T core2 -F json -s 0 -f 0 >out
	holds out '. == [{counter: 0, raw: "0x0", selector: "0x0"}]'
}
