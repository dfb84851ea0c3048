#!/usr/bin/env atf-sh
# SPDX-License-Identifier: ISC
# The formats, and where they go.
# shellcheck disable=SC2016 # other shells, and jq, expand these

# shellcheck source=common.sh
. "$(atf_get_srcdir)/common.sh"

# The numbers of fields that a CSV file's lines have.
widths() {
	sed 's/"[^"]*"//g' "$1" | awk -F, '{ print NF }' | sort -u
}

test_case csv_is_rectangular
csv_is_rectangular_body() {
	for mode in '' -P -w0.01 '-P -w0.01' -r2 '-P -r2' '-a -P' -X; do
		# shellcheck disable=SC2086
		atf_check -e ignore pctr $mode -F csv -o out -g default \
		    -s software/config=2,config1=0/ sleep 0.03
		atf_check_equal 1 "$(widths out | wc -l)"
		atf_check -o inline:'1\n' grep -c '^event,count,status' out
		atf_check -s exit:1 grep -v "$(printf '\r')\$" out
	done
	atf_check -e ignore pctr -b -r2 -F csv -o out echo -n '' ::: true 'a,"b'
	atf_check_equal 1 "$(widths out | wc -l)"
	atf_check -o match:',"true a,""b",' cat out
}

test_case json_in_every_mode
json_in_every_mode_body() {
	for mode in -P -w0.01 -r2 -a -X '-b -r2 true :::'; do
		# shellcheck disable=SC2086
		pctr -F json $mode true 2>out
		holds out 'map(select(.event)) | length > 0 and all(
		    (.count | type == "number" and . == floor) and .status)'
		holds out 'any(.metric and has("value"))'
	done
	for form in -l -L -v '-n -s faults'; do
		# shellcheck disable=SC2086
		atf_check pctr -F json -o out $form
		holds out 'length > 0'
	done
}

test_case same_integer_in_each_format
same_integer_in_each_format_body() {
	stand_in 0
	export FAKE_PERF='1:2@*=9007199254740993,5,5'
	atf_check -e match:'^9007199254740993  faults$' fake -s faults true
	atf_check -e match:'^faults,9007199254740993,counted,' \
	    fake -F csv -s faults true
	atf_check -e match:'"count":9007199254740993,' fake -F json -s faults \
	    true
	atf_check -e match:'"count":9007199254740993,.*"max":9007199254740993' \
	    fake -r 3 -F json -s faults true
}

test_case locale
locale_body() {
	localedef -i de_DE -f UTF-8 ./de_DE.UTF-8
	export LOCPATH="$PWD" LC_ALL=de_DE.UTF-8
	atf_check -o inline:'0,5' env printf %.1f 0,5
	atf_check -e ignore pctr -w 0.01 -F csv -o out sleep 0.02
	atf_check_equal 1 "$(widths out | wc -l)"
	atf_check -e ignore pctr -r 3 -F json -o out true
	holds out 'any(.mean)'
}

test_case text_stays_text
text_stays_text_body() {
	nasty=$(printf 'a"b\\c\033[31m\377\n=d')
	atf_check pctr -b -r2 -F json -o out -s faults true "$nasty" ::: true
	holds out '.[0].command == "true a\"b\\c\u001b[31m\ufffd\n=d"'
	atf_check pctr -b -r2 -o out -s faults true "$nasty" ::: true
	atf_check -o match:'true a"b\\c\?\[31m\?\?=d' cat out
	refuses 127 'a"b\\c\?\[31m\?\?=d' "$nasty"
	atf_check -e match:"^'=1,[0-9]+,counted" \
	    pctr -F csv -s "faults/name='=1'/" true
}

test_case failed_write
failed_write_body() {
	refuses 125 /dev/full -o /dev/full -s faults true
	refuses 125 /dev/full -o /dev/full -r 2 -s faults true
	refuses 125 /dev/full -o /dev/full -w 0.01 -s faults \
	    sh -c 'sleep 0.2; touch finished'
	atf_check test -e finished
	atf_check -s exit:125 sh -c 'pctr -s faults true 2>/dev/full'
	atf_check pctr -s cs
	for form in '' -l -L -v -h -V '-n -s cs' '-w 0.01' \
	    '-a -w 0.01 -s cs'; do
		atf_check -s exit:1 -e match:'standard output' \
		    sh -c "pctr $form >/dev/full"
	done
}

test_case failure_spares_the_file
failure_spares_the_file_body() {
	echo kept >out
	refuses 1 zzzz -o out -l zzzz
	refuses 1 '' -o out -n -T p6 -s '{mul,div}'
	refuses 1 'not online' -o out -C 8000
	refuses 125 'cannot count' -o out -s software/config=9999/ true
	atf_check -o inline:'kept\n' cat out
}

test_case where_it_goes
where_it_goes_body() {
	atf_check -o inline:'hello\n' -e match:faults pctr -s faults echo hello
	atf_check -o match:faults pctr -s faults -w 0.01 -N 1
	for name in - /dev/stdout /dev/stderr; do
		echo earlier >log
		pctr -o $name -s faults echo hello >>log 2>&1
		atf_check -o match:'^earlier hello [0-9]+ faults' xargs -a log
	done
}

test_case colour
colour_body() {
	escape=$(printf '\033')
	export TERM=xterm
	unset NO_COLOR
	atf_check -o match:"$escape" script -qec 'pctr -s faults true' /dev/null
	atf_check -o not-match:"$escape" \
	    script -qec 'NO_COLOR=1 pctr -s faults true' /dev/null
	atf_check -e not-match:"$escape" pctr -s faults true
}
