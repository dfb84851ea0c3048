# SPDX-License-Identifier: ISC
# shellcheck shell=sh
# On the debug kernel with no driver loaded: pctr through Linux's perf.

# shellcheck source=regress/system/checks.sh
. checks.sh

# A command that runs on each core type in turn has one exact total.
hybrid_command() {
	causing '0xc5 100' >big
	causing '0xc5 23' >small
	echo 'taskset -c 0 sh big; taskset -c 1 sh small' >both
	rows=$(pctr -F json -s branch-misses sh both 2>&1)
	same total 123 "$(echo "$rows" | column count)"
	same status counted "$(echo "$rows" | column status)"
	same "E-cores" 23 "$(pctr -F json -s cpu_atom/branch-misses/ \
	    sh both 2>&1 | column count)"
}

# Four events at steady rates share the P6's two counters.  Linux counts a
# rotation as running time, and on this kernel that takes 3% of each turn.
multiplexed() {
	pmu rate all 0x43 1000
	pmu rate all 0x80 2000
	pmu rate all 0xc2 3000
	pmu rate all 0xc4 4000
	rows=$(pctr -F json -s r43,r80,rc2,rc4 loop100 2>&1) rate=0
	for event in r43 r80 rc2 rc4; do
		line=$(echo "$rows" | row "$event")
		enabled=$(echo "$line" | column enabled_ns)
		same "$event" estimated "$(echo "$line" | column status)"
		near "$event" $((enabled * (rate += 1000) / 1000000)) \
		    "$(echo "$line" | column count)" 5
		near "$event's share" $((enabled / 2)) \
		    "$(echo "$line" | column running_ns)" 30
	done
}

rabbit() {
	cat >pairs <<-EOF
	--event_pairs 3
	-Label Loads per cycle
	0x79 0 1 0 0x0 0 0 cpu_clk_unhalted
	0x43 0 1 1 0x0 0 0 data_mem_refs
	-Label Products per flop
	0xc1 0 1 1 0x0 0 0 flops
	0x12 0 1 1 0x0 0 0 mul
	-Label Retiring cycles per uop
	0xc2 0 1 1 0x0 0 0 uops_retired
	0xc2 1 1 1 0x0 0 0 uops_retired
	EOF
	pmu rate all 0x79 800000
	pmu rate all 0x43 200000
	pmu rate all 0xc1 50000
	pmu rate all 0x12 30000
	pmu rate all 0xc2 900000 per=3
	rows=$(pctr -F json -g ./pairs loop100 2>&1)
	for pair in 'Loads per cycle:0.25' 'Products per flop:0.6' \
	    'Retiring cycles per uop:0.3333'; do
		near "${pair%:*}" "${pair#*:}" \
		    "$(echo "$rows" | metric "${pair%:*}")" 1
	done
}

# Linux's Pentium 4 driver miscounts an event that is scheduled out and in.
p4_command() {
	causing '0x3b8020001 42' >retire
	same status disturbed \
	    "$(pctr -F json -s instructions sh retire 2>&1 | column status)"
}

case $PERSONALITY in
amdzen5)
	check exact -d perf op_cache_hit_miss.op_cache_miss 0x20000048f
	check exact -d perf fp_ret_sse_avx_ops.all 0x103
	check topdown '50 15 10 25' '0x76 1000' '0xc1 4000' '0x1aa 4800' \
	    '0x1000001a0 1200' '0x100001ea0 2000'
	;;
alderlake)
	check exact -d perf instructions 0xc0
	check exact -d perf ld_blocks.address_alias 0x403
	check hybrid_command
	;;
p6)
	check exact -d perf MUL 0x12
	check exact -d perf L2_LD 0x0129
	check multiplexed
	check rabbit
	;;
p4*)
	check exact -d perf instructions 0x3b8020001
	check exact -d perf BRANCH_RETIRED:MMTM 0x3cc060008
	check exact -d perf REPLAY_EVENT:L2_LD_MISS 0x3cc090001 \
	    extra=0x100000002
	check p4_command
	;;
*) fail "no checks for $PERSONALITY" ;;
esac
finish
