# SPDX-License-Identifier: ISC
# shellcheck shell=sh disable=SC3044 # suspend is in guest.sh
# On Debian's stock kernel, through the driver.  The codes are from the
# vendors' manuals, not from pctr's tables.

# shellcheck source=regress/system/checks.sh
. checks.sh

# past_the_width event code bits: in steps of under half the range.
past_the_width() {
	step=$((3 << ($3 - 3)))
	pctr -s "$1"
	for n in 1 2 3 4; do
		pmu inject 0 "$2" "$step"
		pmu inject 1 "$2" $((step + 1))
		same "step $n" $((n * (2 * step + 1))) "$(standing "$1")"
	done
	same "by CPU" "$((4 * step)) $((4 * step + 4))" "$(standing "$1" -P)"
	same status counted "$(pctr -F json | column status)"
}

# together event code event code ...: each gets a counter that can count it.
together() {
	list=$(printf '%s\n%.0s' "$@" | xargs | tr ' ' ,)
	quietly pctr -s "$list"
	n=0
	for code in $(printf '%.0s%s\n' "$@"); do
		pmu inject 1 "$code" $((n += 100))
	done
	rows=$(pctr -F json) n=0
	for event in $(printf '%s\n%.0s' "$@"); do
		same "$event" $((n += 100)) \
		    "$(echo "$rows" | row "$event" | column count)"
	done
}

# modes event code
modes() {
	pctr -s "$1:u"
	pctr -s "$1:k"
	pmu inject 0 "$2" 50 u
	pmu inject 1 "$2" 6 k
	same modes "50 6" "$(standing "$1:u") $(standing "$1:k")"
}

the_main_job() {
	quietly pctr -s "$1"
	happen "$1" "$2"
	says '^ *ctr[0-9]* = *1234  \[' "$(pctr)"
	says '^ *tsc = *[1-9]' "$(pctr)"
	same "-C 1" 34 "$(standing "$1" -C 1)"
	quietly pctr -s "instructions,$1"
	same "after another selection" 1234 "$(standing "$1")"
	pmu inject 0 0xc0 77
	quietly pctr -z -s "$1"
	same "after -z" "0 77" "$(standing "$1") $(standing instructions)"
	quietly pctr -x -s "$1"
	same "after -x" instructions "$(pctr -F json | column event)"
}

one_cpu() {
	pctr -C 1 -s instructions
	pmu inject all 0xc0 9
	same "-C 1" 9 "$(standing instructions)"
}

all_or_nothing() {
	pctr -s branch-misses
	pmu inject 0 0xc5 5
	refused 1 counter pctr -s r01d1,r02d1,r04d1,r08d1
	same "what stood" 5 "$(pctr -F json | column count)"
}

rewritten() {
	pctr -s branch-misses
	pmu reset 1
	same status disturbed "$(pctr -F json | column status)"
}

firmware() {
	pmu firmware 1
	exact branch-misses 0xc5
	says '^1 0x186 0x43003c$' "$(cat /proc/pmu/regs)"
	pmu reset 1
}

faked() {
	for kind in zeros frozen; do
		pmu hypervisor "$kind"
		refused 1 'no PMU' pctr -s branch-misses
	done
	pmu hypervisor none
}

hotplug() {
	pctr -s branch-misses
	pmu inject all 0xc5 100
	offline 1
	same offline 200 "$(standing branch-misses)"
	online 1
	pmu inject all 0xc5 10
	suspend
	pmu inject all 0xc5 1
	same "after it all" "111 111" "$(standing branch-misses -P)"
}

offcore() {
	a=cpu/event=$1,umask=1,offcore_rsp=0x10001/
	b=cpu/event=$1,umask=1,offcore_rsp=0x10002/
	pctr -s "$a" -s "$b"
	pmu inject 0 $((0x100 | $1)) 11 extra=0x10001
	pmu inject 0 $((0x100 | $1)) 22 extra=0x10002
	same "two responses" "11 22" "$(standing "$a") $(standing "$b")"
}

# threshold event code: it comes 4 to a cycle for 10 cycles, then 2 for 7.
threshold() {
	pctr -s "$1"
	pmu inject 0 "$2" 40 per=4
	pmu inject 0 "$2" 14 per=2
	same "$1" 10 "$(standing "$1")"
}

# flags function code: OpenBSD's form, on counter 1.
flags() {
	quietly pctr -u -s 1 -f "$1"
	pmu inject 0 "$2" 40 u
	pmu inject 1 "$2" 2 u
	pmu inject 1 "$2" 500 k
	says '^ *ctr1 = *42  \[' "$(pctr)"
	quietly pctr -k -s 1 -f "$1"
	pmu inject 1 "$2" 7 k
	says '^ *ctr1 = *7  \[' "$(pctr)"
	quietly pctr -s 1 -f 0
	same "after -f 0" "" "$(pctr -F json 2>/dev/null | column count)"
}

mesi_flags() {
	quietly pctr -M -E -uk -t 3 -s 0 -f 29
	says '^0 0x186 0x3430c29$' "$(cat /proc/pmu/regs)"
}

# once event code: both CPUs could see it, but it happened only once.
once() {
	pctr -s "$1"
	pmu inject 0 "$2" 50
	pmu inject 1 "$2" 3
	same "$1" 53 "$(standing "$1")"
}

hybrid() {
	# One name, with another code on each core type.
	pctr -s ld_blocks.address_alias,topdown_be_bound.all
	pmu inject 0 0x0403 100
	pmu inject 1 0x0403 20
	pmu inject all 0x74 3
	same "on both types" 120 "$(standing ld_blocks.address_alias)"
	same "on E-cores only" 3 "$(standing topdown_be_bound.all)"
}

flops() {
	pctr -s fp_ret_sse_avx_ops.all,instructions
	pmu inject all 0x103 6400
	same "a merged pair" 12800 "$(standing fp_ret_sse_avx_ops.all)"
}

insmod pctr.ko
found=$(cat /proc/pmu/regs)
case $PERSONALITY in
p5)
	check together DATA_READ 0 FLOPS 0x22
	check modes FLOPS 0x22
	check past_the_width FLOPS 0x22 40
	check flags 22 0x22
	;;
p6)
	check together MUL 0x12 FLOPS 0xc1
	check modes branch-misses 0xc5
	check past_the_width DATA_MEM_REFS 0x43 40
	check refused 1 'counter' pctr -s MUL,DIV
	check flags 43 0x43
	check mesi_flags
	;;
p4 | p4ht)
	check together instructions 0x3b8020001 \
	    BRANCH_RETIRED:MMTM 0x3cc060008 ITLB_REFERENCE:MISS 0x3b6180002
	check past_the_width branch-misses 0x3b8030001 40
	check threshold UOPS_RETIRED:NBOGUS:thr=2 0x3b8010001
	check exact MEMORY_LOADS 0x3bc020002
	check exact X87_FP_RETIRED 0x3a4048000
	check exact REPLAY_EVENT:L2_LD_MISS 0x3cc090001 extra=0x100000002
	check once PAGE_WALK_TYPE:DTMISS 0x3ac010001
	;;
core | core2)
	check together DIV 0x13 CYCLES_DIV_BUSY 0x14
	check past_the_width branch-misses 0xc5 40
	check flags c4 0xc4
	;;
skylake)
	check the_main_job br_misp_retired.all_branches 0xc5
	check past_the_width mem_load_retired.l1_miss 0x08d1 48
	check past_the_width instructions 0xc0 48
	check together r01d1 0x01d1 r02d1 0x02d1 branches 0xc4 \
	    branch-misses 0xc5 instructions 0xc0 cycles:u 0x3c ref-cycles 0x300
	check modes instructions 0xc0
	check one_cpu
	check all_or_nothing
	check offcore 0xb7
	check exact frontend_retired.dsb_miss 0x1c6 extra=0x11
	check threshold uops_executed.cycles_ge_3_uops_exec 0x1b1
	check rewritten
	check hotplug
	check firmware
	check faked
	;;
sapphirerapids)
	check together r01c2 0x1c2 r02c2 0x2c2 branches 0xc4 r01ae 0x1ae \
	    mem_load_retired.l1_hit 0x1d1 mem_load_retired.l2_hit 0x2d1 \
	    l2_rqsts.all_code_rd 0xe424 l1d.replacement 0x151 \
	    topdown.slots 0x400
	check offcore 0x2a
	;;
alderlake)
	check exact instructions 0xc0
	check exact branch-misses 0xc5
	check hybrid
	;;
clearwaterforest)
	check together instructions 0xc0 branch-misses 0xc5 \
	    topdown_retiring.all 0x2c2
	check past_the_width branches 0xc4 48
	;;
k7 | k8 | amd10h)
	check together instructions 0xc0 branches 0xc2 branch-misses 0xc3 \
	    DATA_CACHE_MISSES 0x41
	check flags c1 0xc1
	[ "$PERSONALITY" = k7 ] || check once DRAM_ACCESSES_PAGE 0x1e0
	;;
amd15h)
	check together instructions 0xc0 branches 0xc2 branch-misses 0xc3 \
	    cycles:u 0x76 INSTRUCTION_CACHE_MISSES 0x81 DISPATCHED_FPU_OPS 0x100
	;;
amdzen*)
	check the_main_job ex_ret_brn_misp 0xc3
	check past_the_width ex_ret_brn 0xc2 48
	check exact op_cache_hit_miss.op_cache_miss 0x20000048f
	check flops
	;;
*) fail "no checks for $PERSONALITY" ;;
esac
same "the registers afterwards" "$found" "$(cat /proc/pmu/regs)"
same "forbidden bits written" 0 "$(pmustat forbidden)"
finish
