# SPDX-License-Identifier: ISC
# shellcheck shell=sh
# Runs in the debug guest: Linux's own driver must count exactly on the model.
# Its generic events bring Linux's idea of each code, counter and register.

HW=0 RAW=4
CYCLES=0 INSTRUCTIONS=1 MISSES=5

# generic cycles instructions branch-misses: the model's codes for them.
generic() {
	same "modes and CPUs" "1000 20 0 300 7" "$(perfcount \
	    $HW:$INSTRUCTIONS:0:u:0 $HW:$CYCLES:0:k:0 $HW:$MISSES:0:k:"$LAST" \
	    $HW:$INSTRUCTIONS:0:uk:"$LAST" -- \
	    "inject 0 $2 1000 u" "inject 0 $2 5 k" "inject 0 $1 20 k" \
	    "inject 0 $1 9 u" "inject $LAST $2 100 u" "inject $LAST $2 200 k" \
	    "inject $LAST $3 4 u" "inject 0 $3 3 k") $(taskset -c 0 perfcount \
	    $HW:$MISSES:0:u:-1 -- "inject 0 $3 7" "inject $LAST $3 8")"
}

# Linux starts a counter at half its range, so this makes the hardware wrap.
wraps() {
	same wrap "$2" "$(perfcount $HW:$MISSES:0:u:0 -- "inject 0 $1 $2")"
}

intel() {
	generic 0x3c 0xc0 0xc5
	wraps 0xc5 $(((1 << 47) + 5))
	same "offcore, in both registers" "11 22" "$(perfcount \
	    $RAW:"$1":0x10001:u:0 $RAW:"$1":0x10002:u:0 -- \
	    "inject 0 $1 11 extra=0x10001" "inject 0 $1 22 extra=0x10002")"
	same "front end" 5 "$(perfcount $RAW:0x1c6:0x11:u:0 -- \
	    "inject 0 0x1c6 5 extra=0x11" "inject 0 0x1c6 6 extra=0x12")"
	same "threshold, inverse and edge" "10 7 1" "$(perfcount \
	    $RAW:0x030001b1:0:u:0 $RAW:0x038001b1:0:u:0 $RAW:0x030401b1:0:u:0 \
	    -- "inject 0 0x1b1 40 per=4" "inject 0 0x1b1 14 per=2")"
}

zen() {
	generic 0x76 0xc0 0xc3
	wraps 0xc3 $(((1 << 47) + 5))
	same "a merged pair and a 12-bit code" "6400 9 0" "$(perfcount \
	    $RAW:0xff03:0:u:0 $RAW:0x20000038f:0:u:0 $RAW:0x38f:0:u:0 -- \
	    "inject 0 0x103 6400" "inject 0 0x20000018f 9")"
}

# Linux's p4_pmu_set_period() loads a counter with the period that it had the
# time before, so only an event that follows its like starts at the right value.
primed() {
	perfcount "$@" >/dev/null
	perfcount "$@"
}

pmu tick 0
LAST=1
case $PERSONALITY in
skylake) intel 0x1b7 ;;
sapphirerapids) intel 0x12a ;;
alderlake)
	LAST=2
	intel 0x12a
	atom=$(cat /sys/bus/event_source/devices/cpu_atom/type)
	same E-cores 1,3 "$(cat /sys/bus/event_source/devices/cpu_atom/cpus)"
	same "an E-core" "12 34" "$(perfcount \
	    $HW:$((atom << 32 | INSTRUCTIONS)):0:u:1 "$atom":0x1b7:0x10001:u:1 \
	    -- "inject 1 0xc0 12" "inject 1 0x1b7 34 extra=0x10001")"
	;;
core | core2 | haswellht | clearwaterforest) generic 0x3c 0xc0 0xc5 ;;
amdzen*) zen ;;
k7 | k8 | amd1?h) generic 0x76 0xc0 0xc3 ;;
p6)
	generic 0x79 0xc0 0xc5
	wraps 0xc5 $(((1 << 31) + 5))
	same "counter 1 only, and counter 0 only" "3 4" "$(perfcount \
	    $RAW:0x12:0:u:0 $RAW:0x10:0:u:0 -- \
	    "inject 0 0x12 3" "inject 0 0x10 4")"
	;;
p4*)
	retired=0x3b8020001 cycles=0x3a2130001
	same "modes and CPUs" "1000 20 300 0" "$(primed \
	    $HW:$INSTRUCTIONS:0:u:0 $HW:$CYCLES:0:k:0 \
	    $HW:$INSTRUCTIONS:0:uk:1 $HW:$CYCLES:0:u:1 -- \
	    "inject 0 $retired 1000 u" "inject 0 $retired 5 k" \
	    "inject 0 $cycles 20 k" "inject 0 $cycles 9 u" \
	    "inject 1 $retired 100 u" "inject 1 $retired 200 k")"
	same wrap $(((1 << 39) + 5)) "$(primed $HW:$MISSES:0:u:0 -- \
	    "inject 0 0x3b8030001 $(((1 << 39) + 5))")"
	# Its L1 read misses are replay_event with the first replay metric.
	same "replay tagging" 6 "$(primed 3:0x10000:0:u:0 -- \
	    "inject 0 0x3cc090001 6 extra=0x100000001" \
	    "inject 0 0x3cc090001 7 extra=0x100000002")"
	;;
*) fail "Linux has no driver for $PERSONALITY" ;;
esac
