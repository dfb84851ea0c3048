# SPDX-License-Identifier: ISC
# The events that the Core Duo and the Core 2 have in common.
event FP_ASSIST 0x11 counters=1 -- Times microcode had to finish a floating-point operation
event MUL 0x12 counters=1 -- Integer and floating-point multiplications, on wrong paths too
event DIV 0x13 counters=1 -- Integer and floating-point divisions, on wrong paths too
event CYCLES_DIV_BUSY 0x14 counters=0 -- Cycles in which a division or square root held the divider
event L2_ADS 0x4021 core -- Times an address was put on the bus to the L2 cache
	include ../common/masks-core.inc
event L2_LINES_IN 0x7024 core prefetch -- Lines brought into the L2 cache, one for each miss served
	include ../common/masks-core.inc
	include ../common/masks-prefetch.inc
event L2_M_LINES_IN 0x4025 core -- Dirty lines that an L1 data cache wrote back into the L2
	include ../common/masks-core.inc
event L2_LINES_OUT 0x7026 core prefetch -- Lines, clean or dirty, that the L2 cache gave up
	include ../common/masks-core.inc
	include ../common/masks-prefetch.inc
event L2_M_LINES_OUT 0x7027 core prefetch -- Dirty lines that the L2 cache gave up and wrote back
	include ../common/masks-core.inc
	include ../common/masks-prefetch.inc
event L2_IFETCH 0x4f28 core mesi -- Code reads that reached the L2 cache, by state of the line
	include ../common/masks-core.inc
	include ../common/masks-mesi.inc
event L2_ST 0x4f2a core mesi -- Data writes that reached the L2 cache, by state of the line
	include ../common/masks-core.inc
	include ../common/masks-mesi.inc
event LLC_REFERENCES,LAST_LEVEL_CACHE_REFERENCES,LLC_REFERENCE 0x4f2e -- Demand lookups by this core in the L2, the last cache level
event LLC_MISSES,LAST_LEVEL_CACHE_MISSES 0x412e -- Demand lookups by this core that the L2 could not serve
event L2_RQSTS 0x7f2e core prefetch mesi -- Lookups of every kind in the L2 cache, by state of the line
	include ../common/masks-core.inc
	include ../common/masks-prefetch.inc
	include ../common/masks-mesi.inc
event BUS_DRDY_CLOCKS 0x62 agent -- Bus clocks in which the front-side bus carried data
	include ../common/masks-agent.inc
event BUS_TRANS_BRD,BUS_TRAN_BRD 0x4065 core agent -- Front-side bus transfers that read a whole cache line
	include ../common/masks-core.inc
	include ../common/masks-agent.inc
event BUS_TRANS_RFO,BUS_TRAN_RFO 0x4066 core agent -- Front-side bus reads of a line that is about to be written
	include ../common/masks-core.inc
	include ../common/masks-agent.inc
event BUS_TRANS_IFETCH,BUS_TRAN_IFETCH 0x4068 core agent -- Front-side bus transfers that read code from memory
	include ../common/masks-core.inc
	include ../common/masks-agent.inc
event BUS_TRANS_INVAL,BUS_TRAN_INVAL 0x4069 core agent -- Front-side bus requests that make other caches drop a line
	include ../common/masks-core.inc
	include ../common/masks-agent.inc
event BUS_TRANS_PWR,BUS_TRAN_PWR 0x406a core agent -- Front-side bus writes of less than a whole cache line
	include ../common/masks-core.inc
	include ../common/masks-agent.inc
event BUS_TRANS_P 0x406b core agent -- Front-side bus reads and writes of less than a cache line
	include ../common/masks-core.inc
	include ../common/masks-agent.inc
event BUS_TRANS_IO 0x406c core agent -- Front-side bus transfers to or from an I/O port
	include ../common/masks-core.inc
	include ../common/masks-agent.inc
event ILD_STALL 0x87 -- Cycles lost in working out the lengths of instructions
event BR_INST_EXEC 0x88 -- Branches that reached execution, on wrong paths too
event BR_MISSP_EXEC 0x89 -- Branches found at execution to have been mispredicted
event BR_BAC_MISSP_EXEC 0x8a -- Executed branches whose misprediction the decoder had corrected
event BR_CND_EXEC 0x8b -- Conditional jumps that reached execution, on wrong paths too
event BR_CND_MISSP_EXEC 0x8c -- Conditional jumps found at execution to be mispredicted
event BR_IND_EXEC 0x8d -- Branches through a register or memory that reached execution
event BR_IND_MISSP_EXEC 0x8e -- Executed branches through a pointer, with a mispredicted target
event BR_RET_EXEC 0x8f -- Function returns that reached execution, on wrong paths too
event BR_RET_MISSP_EXEC 0x90 -- Function returns found at execution to be mispredicted
event BR_RET_BAC_MISSP_EXEC 0x91 -- Executed returns whose misprediction the decoder had corrected
event BR_CALL_EXEC 0x92 -- Function calls that reached execution, on wrong paths too
event BR_CALL_MISSP_EXEC 0x93 -- Function calls found at execution to be mispredicted
event BR_IND_CALL_EXEC 0x94 -- Calls through a function pointer that reached execution
event BRANCH_INSTRUCTIONS_RETIRED,BRANCH_INSTRUCTION_RETIRED 0xc4 -- Retired branches of every kind, taken or not
event MISPREDICTED_BRANCH_RETIRED,BRANCH_MISSES_RETIRED 0xc5 -- Retired branches whose direction or target was mispredicted
event BACLEARS 0xe6 -- Times the decoder overruled the predictor and restarted fetch
event PREF_RQSTS_UP 0xf0 -- Hardware prefetches into the L2 along rising addresses
event PREF_RQSTS_DN 0xf8 -- Hardware prefetches into the L2 along falling addresses
