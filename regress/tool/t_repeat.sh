#!/usr/bin/env atf-sh
# SPDX-License-Identifier: ISC
# Repeats, comparisons and the gate.
# shellcheck disable=SC2016 # other shells, and jq, expand these

# shellcheck source=common.sh
. "$(atf_get_srcdir)/common.sh"

test_case mean_and_spread
mean_and_spread_body() {
	echo 0 >n
	pctr -r 3 -W 1 -F json -o out -s faults sh -c 'read -r n <n
	    echo $((n + 10000)) >n; exec "$WORK" touch $n'
	holds out '.[0] | .runs == 3 and (.stddev - 10000 | fabs) < 50 and
	    (.max - .min - 20000 | fabs) < 100 and .count == (.mean | round) and
	    (.mean - .min - 10000 | fabs) < 100 and .min > 10000'
}

test_case one_run_has_no_spread
one_run_has_no_spread_body() {
	pctr -r 1 -F json -o out -s faults true
	holds out '.[0] | has("stddev") and .stddev == null and .min == .count'
}

test_case runs_read_nothing
runs_read_nothing_body() {
	atf_check -e ignore sh -c 'echo input | pctr -r 2 -s faults cat'
	atf_check -e ignore sh -c 'echo input | pctr -b -s faults cat ::: cat'
	atf_check -e ignore sh -c 'pctr -r 2 -s faults cat <&-'
}

test_case first_failure_ends_it
first_failure_ends_it_body() {
	atf_check -s exit:6 -e match:'run 1 failed' pctr -r 3 -s faults \
	    sh -c 'echo >>log; [ "$(wc -l <log)" != 1 ] || exit 6'
	atf_check_equal 1 "$(wc -l <log)"
	atf_check -s exit:6 -e match:'run 3 failed' -e match:'mean of 2 runs' \
	    pctr -r 9 -s faults \
	    sh -c 'echo >>log; [ "$(wc -l <log)" != 4 ] || exit 6'
}

test_case interrupted
interrupted_body() {
	pctr -r 1000000 -F json -o out -s faults sh -c 'echo >>log' 2>err &
	eventually test -s log
	sleep 0.1
	kill $!
	wait $!
	atf_check_equal 143 $?
	holds out 'length == 1 and .[0].count > 0'
}

test_case order_alternates
order_alternates_body() {
	atf_check -o inline:'abccbaabccba' -e ignore \
	    pctr -b -W 1 -r 3 -s faults printf a ::: printf b ::: printf c
}

test_case gate
gate_body() {
	atf_check pctr -b -R 1 -F json -o out -s faults \
	    "$WORK" touch 20000 ::: "$WORK" touch 20000
	holds out 'map(.runs) == [10, 10] and .[0].change_percent == null and
	    (.[1].change_percent | fabs) < 0.2'
	atf_check -s exit:3 -e match:'faults rose by more than 1%' \
	    pctr -b -R 1 -F json -o out -s faults \
	    "$WORK" touch 20000 ::: "$WORK" touch 21000
	holds out '.[1] | (.command | endswith("touch 21000")) and
	    .change_low_percent > 4 and .change_high_percent < 5.1'
	atf_check -e match:'\+4\.[0-9]+% .* more' pctr -b -R 6 -r 3 -s faults \
	    "$WORK" touch 20000 ::: "$WORK" touch 21000
	atf_check -e match:' less' pctr -b -R 0 -r 3 -s faults \
	    "$WORK" touch 21000 ::: "$WORK" touch 20000
}

test_case failed_comparison
failed_comparison_body() {
	atf_check -s exit:125 -e match:'sh: run 1 failed' \
	    pctr -b -s faults true ::: sh -c 'exit 3'
	refuses 125 'between them' -b true
	refuses 125 'between them' -b true :::
	refuses 125 'between them' -b ::: true
	refuses 125 'name it with -s' -b -R 1 true ::: true
	refuses 125 'too small' -b -R 1 -r 1 -s faults true ::: true
	refuses 127 nonesuch -b touch ran ::: nonesuch
	atf_check test ! -e ran
}

test_case default_comparison_has_the_time
default_comparison_has_the_time_body() {
	atf_check -e ignore pctr -b -r 3 -F json -o out true ::: sleep 0.3
	holds out 'map(select(.event == "duration_time")) |
	    .[1].mean > 3e8 and .[1].change_percent > 0'
}

test_case progress_on_a_terminal_only
progress_on_a_terminal_only_body() {
	atf_check -o match:'run 1 of 3' \
	    script -qec 'pctr -r 3 -s faults true' /dev/null
	atf_check -e not-match:'run 1 of' pctr -r 3 -s faults true
}
