#!/usr/bin/env atf-sh
# SPDX-License-Identifier: ISC
# shellcheck shell=sh source=regress/lib.sh

. "$(atf_get_srcdir)/../lib.sh"

PCTRGEN=$TOP/usr.bin/pctrgen/pctrgen

# A small folder of events, in the working directory.
setup() {
	mkdir imported tables descriptions pages
	cat >imported/one.tbl <<-'END'
	pctr-table 1
	family intel
	cpu GenuineIntel-6-10..1F
	section cpu general=4
	event clock 0x3c
	event OCR.RD.L3.HIT 0x1b7 msr=0x1a6 extra=0x4001
	event OCR.RD.ODD 0x1b7 msr=0x1a6 extra=0x8001
	END
	cat >tables/one.tbl <<-'END'
	pctr-table 1
	title Ar "One" \fB
	note .so /etc/passwd
	note 'tis 5 µs \" and more
	section cpu
	amend clock counters=1-2 errata=E1
	alias cycles clock
	END
	printf '%s\n' 'pctr-table 1' 'family intel' 'section cpu general=2' \
	    'event CLOCK 0x3c' >tables/two.tbl
	cat >descriptions/intel-all.txt <<-'END'
	CLOCK	Ticks anywhere
	CLOCK@two/cpu	Ticks of the second
	OCR.{request}.{response}	{response}: {request}
	OCR.RD.ODD	Not composed
	{request}RD	reads
	{response}L3.HIT	Served by L3
	END
}

# shows page text ...
shows() {
	mandoc -Tutf8 "pages/pctr-$1.7" | sed 's/.\x08//g' >text
	shift
	for line; do
		atf_check -o ignore grep -F "$line" text
	done
}

test_case pages
pages_body() {
	setup
	atf_check "$PCTRGEN" pages . pages
	atf_check mandoc -Tlint -Wwarning pages/*
	shows one 'Ticks anywhere.' 'Served by L3: reads.' 'Not composed.' \
	    'Event 0x3c, mask 0x00; counters 1-2; erratum E1.' \
	    '0x4001 in MSR 0x1a6' 'GenuineIntel-6-10..1F' 'PORTABLE NAMES' \
	    'events of Ar "One" \fB' '.so /etc/passwd' '5 µs \" and more'
	shows two 'Ticks of the second.'
}

# stops file line cause: the line, added to the file, stops the build.
stops() {
	cp "$1" saved
	printf '%s\n' "$2" >>"$1"
	atf_check -s exit:1 -e match:"$3" "$PCTRGEN" code .
	mv saved "$1"
}

test_case faults_stop_the_build
faults_stop_the_build_body() {
	setup
	atf_check -o not-empty "$PCTRGEN" code .
	text=descriptions/intel-all.txt
	stops tables/two.tbl 'event NEW 0x1' 'two: NEW has no description'
	stops tables/two.tbl 'event' 'two.tbl:5: '
	stops tables/two.tbl 'cpu GenuineIntel-6-1A' 'one and two both claim'
	stops $text 'CLOCK Again' 'txt:7: CLOCK is also described at .*txt:1'
	stops $text 'OTHER Spare' 'txt:7: no event uses OTHER'
	stops $text 'CLOCK@three Spare' 'no event uses CLOCK@three'
	stops $text '{request}WR Spare' 'no event uses .request.WR'
	stops $text 'X.{request} {other}' 'txt:7: the text has a class'
}

test_case built_pages_are_clean
built_pages_are_clean_body() {
	man=$TOP/share/man
	for table in "$TOP"/share/events/*/*.tbl; do
		page=pctr-$(basename "$table" .tbl)
		grep -qx ".It Xr $page 7" "$man/man1/pctr.1" ||
		    atf_fail "$page is not in the index"
		[ -s "$man/man7/$page.7" ] || atf_fail "$page is missing"
	done
	atf_check mandoc -Tlint -Wwarning "$man"/man1/pctr.1 "$man"/man7/*.7
}

test_case small_and_not_relocated
small_and_not_relocated_body() {
	# A sanitizer's build is rightly bigger, so the object is made afresh.
	atf_check cc -c -fPIC -I"$TOP/sys" -o tables.o \
	    "$TOP/usr.bin/pctr/table_gen.c"
	atf_check -o match:'no relocations' env LC_ALL=C readelf -r tables.o
	[ "$(wc -c <tables.o)" -lt 1500000 ] || atf_fail "tables pass 1.5 MB"
}

# A sanitizer's build is not the one that ships.
[ -n "${SANITIZED-}" ] || test_case binary_size
binary_size_body() {
	atf_check strip -o stripped "$PCTR"
	[ "$(wc -c <stripped)" -lt 2000000 ] || atf_fail "pctr passes 2 MB"
}
