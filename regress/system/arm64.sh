# SPDX-License-Identifier: ISC
# shellcheck shell=sh
# On arm64, where QEMU counts every instruction, with Debian's perf to compare.

# shellcheck source=regress/system/checks.sh
. checks.sh

counted() {
	pctr -F json -s "$@" 2>&1 | column count
}

ten_million_more() {
	shorter=$(counted instructions:u loop10)
	same "the longer loop, less the shorter" 10000000 \
	    $(($(counted instructions:u loop20) - shorter))
}

as_perf() {
	same "instructions:u" \
	    "$(perf stat -x, -e instructions:u loop10 2>&1 | cut -d, -f1)" \
	    "$(counted instructions:u loop10)"
}

# The shell and pctr run in user mode too, but alike both times.
standing_loop() {
	pctr -s inst_retired:u
	for program in loop10 loop20; do
		pctr -z
		$program
		pctr -F json >"$program.json"
	done
	near "the longer loop, less the shorter" 10000000 \
	    $(($(column count <loop20.json) - $(column count <loop10.json))) 0.1
}

# The Cortex-A72 has six counters, and one more for cycles.
multiplexed() {
	rows=$(pctr -F json -s '{r8:u,r8:k,r8,r11:u,r11:k,r11}' \
	    -s '{r8:u,r8:k,r8}' loop100 2>&1 | row r8:u | head -n 1)
	same status estimated "$(echo "$rows" | column status)"
	near estimate 100000000 "$(echo "$rows" | column count)" 2
}

check ten_million_more
check as_perf
check standing_loop
check multiplexed
finish
