#!/usr/bin/env atf-sh
# SPDX-License-Identifier: ISC
# The benchmark runs and its arithmetic is right.  No timing is judged.

# shellcheck source=regress/lib.sh
. "$(atf_get_srcdir)/../lib.sh"

test_case every_row_runs
every_row_runs_head() {
	atf_set require.user root
}
every_row_runs_body() {
	atf_check -o save:out sh "$TOP/regress/bench/run" -q
	atf_check -s exit:1 grep 'not measured' out
	atf_check -o match:'^Wake-ups' -o match:'^man' \
	    -o match:'^-p, CPU' cat out
}

test_case failing_entrant
failing_entrant_body() {
	echo '/bin/true ; /bin/false' >commands
	atf_check -s exit:1 -e inline:'race: /bin/false failed\n' \
	    "$TOP/regress/bench/race" 1 0 <commands
}

test_case verdicts
verdicts_body() {
	tr ' ' '\t' >results <<-EOF
	pctr - 10 0 5000 0
	pctr - 0 0 1000 0
	slow 0.2 1 0 2000 0
	quick 0.2 1 0 1000 0
	near 0.2 1 0 1600 0
	minimal 1.2 1 0 300 0
	EOF
	cat >expected <<-EOF
	title
	 slow 2.00 ms 400.0 us 0.20 0.20 yes
	 quick 1.00 ms 400.0 us 0.40 0.20 NO: floor 0.30
	 near 1.60 ms 400.0 us 0.25 0.20 NO
	 minimal 300.0 us 400.0 us 1.33 1.20 NO
	EOF
	atf_check -o save:out awk -F '\t' -v title=title -v what=cpu \
	    -f "$TOP/regress/bench/rows.awk" results
	atf_check -o file:expected tr -s ' ' <out
}
