#!/usr/bin/env atf-sh
# SPDX-License-Identifier: ISC
# shellcheck shell=sh source=regress/lib.sh

. "$(atf_get_srcdir)/../lib.sh"

IMPORT=$TOP/usr.bin/pctr-import/pctr-import

# imports argument ...: the lines on stdin are all in a table that pctr reads.
imports() {
	cat >wanted
	atf_check -o save:out.tbl "$IMPORT" "$@"
	atf_check -s exit:1 grep -vxFf out.tbl wanted
	atf_check -o not-empty "$PCTR" -T ./out.tbl -l
}

refuses() {
	cause=$1
	shift
	atf_check -s exit:1 -e match:"^pctr-import: $cause" "$IMPORT" "$@"
}

test_case perf_folder
perf_folder_body() {
	mkdir -p x86/newlake
	cat >x86/mapfile.csv <<-'END'
	Family-model,Version,Filename,EventType
	GenuineIntel-6-55-[01234],v1,oldlake,core
	GenuineIntel-6-(55|C[56]|D1),v1,newlake,core
	END
	cat >x86/newlake/core.json <<-'END'
	[{"EventName": "INST.ANY", "Counter": "Fixed counter 0",
	  "UMask": "0x1"},
	 {"EventName": "CLK.REF", "Counter": "Fixed counter 3"},
	 {"EventName": "SLOTS", "Counter": "Fixed counter 3", "UMask": "0x4"},
	 {"EventName": "STALLS", "EventCode": "0xA3", "UMask": "0x14",
	  "CounterMask": "20", "Invert": "1", "EdgeDetect": "1",
	  "AnyThread": "1", "Counter": "0,1,2,3,4,5", "Errata": "AB1, AB22",
	  "BriefDescription": "Two\nlines, \"quoted\", 5 \u00b5s"},
	 {"EventName": "WIDE", "EventCode": "0xc4", "UMask": "0x111",
	  "Counter": "0,2"},
	 {"EventName": "OLD", "EventCode": "0xc4", "UMask": "0x111",
	  "Deprecated": "1"},
	 {"EventName": "LAST", "EventCode": "0xc9", "Deprecated": "1"},
	 {"EventName": "GONE", "EventCode": "0xcd", "MSRIndex": "0x3F6",
	  "Deprecated": "1"},
	 {"EventName": "OCR.A", "EventCode": "0xB7, 0xBB", "UMask": "0x1",
	  "MSRIndex": "0x1a6,0x1a7", "MSRValue": "0x3FBC000001"},
	 {"EventName": "OCR.B", "EventCode": "0xB7", "UMask": "0x1",
	  "MSRIndex": "0x1a7", "MSRValue": "0x4"},
	 {"EventName": "SLOW", "EventCode": "0xcd", "UMask": "0x1",
	  "MSRIndex": "0x3F6", "MSRValue": "0x80"},
	 {"EventName": "UNC_GONE", "EventCode": "0x1", "Unit": "iMC"},
	 {"MetricName": "GONE_IPC", "MetricExpr": "a / b"}]
	END
	echo '{"Group": "Not events"}' >x86/newlake/metricgroups.json
	imports x86/newlake/ <<-'END'
	name newlake
	family intel
	cpu GenuineIntel-6-55-5..F
	cpu GenuineIntel-6-C5..C6
	cpu GenuineIntel-6-D1
	section cpu general=6 fixed=0-3 version=6 features=umask2
	event INST.ANY 0xc0 fixed=0
	event CLK.REF 0x300 counters=none fixed=2
	event SLOTS 0x400 counters=none fixed=3
	event STALLS 0x14a414a3 errata=AB1,AB22 -- Two lines, "quoted", 5 µs
	event WIDE 0x100000011c4 counters=0,2
	event OCR.A 0x1b7 msr=0x1a6,0x1a7:0x1bb extra=0x3fbc000001
	event OCR.B 0x2b7 msr=0x1a7 extra=0x4
	event SLOW 0x1cd msr=0x3f6 extra=0x80 sampled
	alias OLD WIDE
	alias LAST rc9
	alias instructions INST.ANY
	alias cycles r3c
	END
	atf_check -s exit:1 grep GONE out.tbl
	atf_check -o not-match:' -- ' "$IMPORT" -b x86/newlake
}

test_case intel_perfmon
intel_perfmon_body() {
	printf '\357\273\277' >big.json
	sed 's/$/\r/' >>big.json <<-'END'
	{"Header": {"Version": 1.04, "More": [{"EventName": "GONE"}]},
	 "Events": [
	  {"EventName": "FE", "EventCode": "0xc6", "UMask": "0x03",
	   "UMaskExt": "0x00", "Equal": "0", "Counter": "0,1,2,3",
	   "MSRIndex": "0x3F7", "MSRValue": "0x11", "TakenAlone": "1",
	   "Errata": "null", "Deprecated": "0"},
	  {"EventName": "EXACT", "EventCode": "0xc4", "UMask": "0x00",
	   "UMaskExt": "0x80", "Equal": "1", "CounterMask": "2",
	   "MSRIndex": "0x00", "MSRValue": "0x00", "Errata": null}]}
	END
	cat >small.json <<-'END'
	{"Events": [
	  {"EventName": "FE", "EventCode": "0xB7", "UMask": "0x01,0x02",
	   "Counter": "0,1", "MSRIndex": "0x1a6,0x1a7", "MSRValue": "0x10001"},
	  {"EventName": "TOPDOWN_FE", "EventCode": "0x00", "UMask": "0x06",
	   "Counter": "37"}]}
	END
	core='section cpu_core general=4 fixed=0-2 version=6'
	imports -n new -c GenuineIntel-6-CC cpu_atom=small.json \
	    cpu_core=big.json <<-END
	name new
	cpu GenuineIntel-6-CC
	$core features=eq,umask2 coretype=0x40000000
	event FE 0x3c6 msr=0x3f7 extra=0x11 alone
	event EXACT 0x8010020000c4
	event FE 0x1b7 msr=0x1a6,0x1a7:0x2b7 extra=0x10001
	event TOPDOWN_FE 0x19c fixed=5
	END
	refuses 'small.json:2: FE has a second code' big.json small.json
	refuses 'only some' big.json cpu_atom=small.json
}

test_case amd_and_power
amd_and_power_body() {
	echo '[{"EventName": "op_cache.hit", "EventCode": "0x28f",
	    "UMask": "0x03"}]' >amd.json
	imports -c AuthenticAMD-27 amd.json <<-'END'
	family amd
	event op_cache.hit 0x20000038f
	END
	refuses 'cannot tell whose' amd.json

	mkdir -p powerpc/power9
	echo '0x004e[[:xdigit:]]{4},1,power9,core' >powerpc/mapfile.csv
	echo '[{"EventName": "PM_A", "EventCode": "0x3515e"},
	    {"EventName": "PM_B", "EventCode": "0x000300000000C040"}]' \
	    >powerpc/power9/a.json
	imports powerpc/power9 <<-'END'
	family power9
	cpu power-004e
	event PM_A 0x3515e counters=2
	event PM_B 0x300000000c040 counters=0-3
	END
}

test_case arm
arm_body() {
	mkdir -p arm64/maker/core
	echo '0x00000000410fd0c0,v1,maker/core,core' >arm64/mapfile.csv
	echo '[{"EventName": "CPU_CYCLES", "EventCode": "0x11",
	    "BriefDescription": "Ticks"},
	    {"EventName": "INST_RETIRED", "EventCode": "0x08"},
	    {"MetricName": "ratio", "MetricExpr": "1"}]' >arm64/common.json
	echo '[{"ArchStdEvent": "CPU_CYCLES", "Errata": "Errata AC03_CPU_29"},
	    {"ArchStdEvent": "ratio"},
	    {"EventName": "OWN", "EventCode": "0x4abc"}]' \
	    >arm64/maker/core/a.json
	imports arm64/maker/core <<-'END'
	cpu arm-41-d0c
	event CPU_CYCLES 0x11 fixed=0 errata=AC03_CPU_29 -- Ticks
	event OWN 0x4abc
	alias cycles CPU_CYCLES
	END
	atf_check -s exit:1 grep -i 'inst' out.tbl
	refuses '.*a.json:1: CPU_CYCLES is an architectural' -f arm \
	    arm64/maker/core/a.json
}

# bad cause json
bad() {
	printf '%s\n' "$2" >bad.json
	refuses "$1" -f intel bad.json
}

test_case bad_input
bad_input_body() {
	bad 'bad.json:1: bad JSON: expected \[ or' 'event A 0x1'
	bad 'bad.json:2: .* before the end' '[{"EventName": "A"}'
	bad 'bad.json:1: .* expected a string' '[{"EventName": "A",}]'
	bad 'bad.json:1: .* has no end' '[{"EventName": "A}]'
	bad 'bad.json:1: .* unknown escape' '["\u12"]'
	bad 'bad.json:1: .* end of the file' '[] []'
	bad 'bad.json:1: .* 32 levels' "$(printf '%040d' 0 | tr 0 '[')"
	bad 'found no events' '[]'
	bad 'bad.json:1: A: it has no EventCode' '[{"EventName": "A"}]'
	bad 'bad.json:1: A: EventCode cannot be "0x100"' \
	    '[{"EventName": "A", "EventCode": "0x100"}]'
	bad 'bad.json:1: A event B: a name has' \
	    '[{"EventName": "A\nevent B", "EventCode": "0x1"}]'
	refuses 'missing.json: ' missing.json
	refuses '"6-x" is not a CPU id' -c 6-x bad.json
	atf_check -s exit:1 -e match:^usage "$IMPORT"
}

test_case full_disk
full_disk_body() {
	echo '[{"EventName": "A", "EventCode": "0x1"}]' >a.json
	atf_check -s exit:1 -e match:'standard output' \
	    -x "'$IMPORT' -f arm a.json >/dev/full"
}
