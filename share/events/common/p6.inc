# SPDX-License-Identifier: ISC
# The events of the Pentium Pro, II, III and M.
event LD_BLOCKS 0x03 -- Loads that had to wait for an earlier store to resolve
event SB_DRAINS 0x04 -- Cycles spent emptying the store buffer, as for a fence
event MISALIGN_MEM_REF 0x05 -- Loads and stores that had to be split for want of alignment
event SEGMENT_REG_LOADS 0x06 -- Times a new selector was written to a segment register
event EMON_KNI_PREF_DISPATCHED 0x07 one-mask -- Software prefetches or streaming stores sent (Pentium III on)
	mask NTA 0x00 -- Only PREFETCHNTA, the hint for data that is used once
	mask T1 0x01 -- Only PREFETCHT1, the hint for the second cache level
	mask T2 0x02 -- Only PREFETCHT2, the hint for the outermost cache level
	mask WEAK,WOS 0x03 -- Only streaming stores, such as MOVNTPS, that bypass the caches
event FP_COMP_OPS_EXE,FP_COMPS_OPS_EXE 0x10 counters=0 -- Floating-point arithmetic started, on wrong paths too
event FP_ASSIST 0x11 counters=1 -- Times microcode had to finish a floating-point operation
event MUL 0x12 counters=1 -- Integer and floating-point multiplications, on wrong paths too
event DIV 0x13 counters=1 -- Integer and floating-point divisions, on wrong paths too
event CYCLES_DIV_BUSY 0x14 counters=0 -- Cycles in which a division or square root held the divider
event L2_ADS 0x21 -- Times an address was put on the bus to the L2 cache
event L2_DBUS_BUSY 0x22 -- Cycles with data moving to or from the L2 cache
event L2_DBUS_BUSY_RD 0x23 -- Cycles with data moving from the L2 cache towards the core
event L2_LINES_IN 0x24 -- Lines brought into the L2 cache, one for each miss served
	include ../common/masks-p6-lines.inc
event L2_M_LINES_INM 0x25 -- Lines that entered the L2 cache in the dirty state
event L2_LINES_OUT 0x26 -- Lines, clean or dirty, that the L2 cache gave up
	include ../common/masks-p6-lines.inc
event L2_M_LINES_OUTM,L2_M_LINES_OUT 0x27 -- Dirty lines that the L2 cache gave up and wrote back
	include ../common/masks-p6-lines.inc
event L2_IFETCH 0x0f28 mesi -- Code reads that reached the L2 cache, by state of the line
	mask I 0x01 -- Requests that found no valid copy of the line, so missed
	mask S 0x02 -- Lines held clean, of which other caches may have copies
	mask E 0x04 -- Lines held clean, of which no other cache has a copy
	mask M 0x08 -- Lines held dirty, newer than the copy in memory
event L2_LD 0x0f29 mesi -- Data reads that reached the L2 cache, by state of the line
	include ../common/masks-p6-lines.inc
event L2_ST 0x0f2a mesi -- Data writes that reached the L2 cache, by state of the line
	mask I 0x01 -- Requests that found no valid copy of the line, so missed
	mask S 0x02 -- Lines held clean, of which other caches may have copies
	mask E 0x04 -- Lines held clean, of which no other cache has a copy
	mask M 0x08 -- Lines held dirty, newer than the copy in memory
event L2_RQSTS 0x0f2e mesi -- Lookups of every kind in the L2 cache, by state of the line
	mask I 0x01 -- Requests that found no valid copy of the line, so missed
	mask S 0x02 -- Lines held clean, of which other caches may have copies
	mask E 0x04 -- Lines held clean, of which no other cache has a copy
	mask M 0x08 -- Lines held dirty, newer than the copy in memory
event DATA_MEM_REFS,DATA_MEM_REF 0x43 -- Loads and stores to any memory; a split one counts per part
event DATA_MEM_CACHE_REF 0x44 -- Loads and stores to cacheable memory; only OpenBSD lists it
event DCU_LINES_IN 0x45 -- Lines brought into the L1 data cache after a miss
event DCU_M_LINES_IN 0x46 -- Lines that entered the L1 data cache in order to be written
event DCU_M_LINES_OUT 0x47 -- Dirty lines that left the L1 data cache, by snoop or eviction
event DCU_MISS_OUTSTANDING 0x48 -- L1 data cache misses in flight, summed over all cycles
event EMON_KNI_PREF_MISS 0x4b one-mask -- Prefetches or streaming stores that no cache held (Pentium III on)
	mask NTA 0x00 -- Only PREFETCHNTA, the hint for data that is used once
	mask T1 0x01 -- Only PREFETCHT1, the hint for the second cache level
	mask T2 0x02 -- Only PREFETCHT2, the hint for the outermost cache level
	mask WEAK,WOS 0x03 -- Only streaming stores, such as MOVNTPS, that bypass the caches
event EMON_EST_TRANS 0x58 one-mask -- SpeedStep changes of voltage or clock rate (Pentium M)
	mask ALL 0x00 -- Every change, whether of voltage or of clock rate
	mask FREQ 0x02 -- Only the changes that alter the clock rate
event EMON_THERMAL_TRIP 0x59 -- Cycles throttled for heat; with edge, episodes (Pentium M)
event BUS_REQ_OUTSTANDING 0x60 -- Cache line reads in flight on the bus, summed over all cycles
event BUS_BNR_DRV 0x61 -- Bus clocks spent holding off new requests with the BNR signal
event BUS_DRDY_CLOCKS 0x62 agent -- Bus clocks in which the front-side bus carried data
	include ../common/masks-p6-agent.inc
event BUS_LOCK_CLOCKS 0x63 agent -- Bus clocks in which an atomic access held the bus locked
	include ../common/masks-p6-agent.inc
event BUS_DATA_RECV,BUS_DATA_RCV 0x64 -- Bus clocks in which data arrived for this processor
event BUS_TRANS_BRD,BUS_TRAN_BRD 0x65 agent -- Front-side bus transfers that read a whole cache line
	include ../common/masks-p6-agent.inc
event BUS_TRANS_RFO,BUS_TRAN_RFO 0x66 agent -- Front-side bus reads of a line that is about to be written
	include ../common/masks-p6-agent.inc
event BUS_TRANS_WB 0x67 agent -- Front-side bus transfers that return a dirty line to memory (writeback)
	include ../common/masks-p6-agent.inc
event BUS_TRAN_IFETCH 0x68 agent -- Front-side bus transfers that read code from memory
	include ../common/masks-p6-agent.inc
event BUS_TRAN_INVAL 0x69 agent -- Front-side bus requests that make other caches drop a line
	include ../common/masks-p6-agent.inc
event BUS_TRAN_PWR 0x6a agent -- Front-side bus writes of less than a whole cache line
	include ../common/masks-p6-agent.inc
event BUS_TRANS_P 0x6b agent -- Front-side bus reads and writes of less than a cache line
	include ../common/masks-p6-agent.inc
event BUS_TRANS_IO 0x6c agent -- Front-side bus transfers to or from an I/O port
	include ../common/masks-p6-agent.inc
event BUS_TRAN_DEF 0x6d agent -- Front-side bus requests whose answer was put off until later
	include ../common/masks-p6-agent.inc
event BUS_TRAN_BURST 0x6e agent -- Front-side bus transfers of a whole line, in either direction
	include ../common/masks-p6-agent.inc
event BUS_TRAN_MEM 0x6f agent -- Front-side bus requests that address memory, of any size
	include ../common/masks-p6-agent.inc
event BUS_TRAN_ANY 0x70 agent -- Front-side bus requests of every kind: memory, I/O and special
	include ../common/masks-p6-agent.inc
event CPU_CLK_UNHALTED 0x79 -- Clock cycles in which the core was running, not halted
event BUS_HIT_DRV 0x7a -- Bus clocks spent telling a snooper of a clean copy (HIT)
event BUS_HITM_DRV 0x7b -- Bus clocks spent telling a snooper of a dirty copy (HITM)
event BUS_SNOOP_STALL 0x7e -- Clocks in which the bus waited for a late snoop answer
event IFU_IFETCH,IFU_FETCH 0x80 -- Reads of code by the front end, from any type of memory
event IFU_IFETCH_MISS,IFU_FETCH_MISS 0x81 -- Reads of code that the L1 instruction cache could not serve
event ITLB_MISS 0x85 -- Code fetches whose page was not in the instruction TLB
event IFU_MEM_STALL 0x86 -- Cycles the front end waited for code, as after a cache miss
event ILD_STALL 0x87 -- Cycles lost in working out the lengths of instructions
event BR_INST_EXEC 0x88 -- Branches that reached execution, on wrong paths too (Pentium M)
event BR_MISSP_EXEC 0x89 -- Branches found at execution to be mispredicted (Pentium M)
event BR_BAC_MISSP_EXEC 0x8a -- Mispredicted branches that the decoder redirected and that ran (Pentium M)
event BR_CND_EXEC 0x8b -- Conditional jumps that reached execution (Pentium M)
event BR_CND_MISSP_EXEC 0x8c -- Conditional jumps found to be mispredicted (Pentium M)
event BR_IND_EXEC 0x8d -- Branches through a pointer that reached execution (Pentium M)
event BR_IND_MISSP_EXEC 0x8e -- Branches through a pointer, with a mispredicted target (Pentium M)
event BR_RET_EXEC 0x8f -- Function returns that reached execution (Pentium M)
event BR_RET_MISSP_EXEC 0x90 -- Function returns found to be mispredicted (Pentium M)
event BR_RET_BAC_MISSP_EXEC 0x91 -- Mispredicted returns that the decoder redirected and that ran (Pentium M)
event BR_CALL_EXEC 0x92 -- Function calls that reached execution (Pentium M)
event BR_CALL_MISSP_EXEC 0x93 -- Function calls found to be mispredicted (Pentium M)
event BR_IND_CALL_EXEC 0x94 -- Calls through a pointer that reached execution (Pentium M)
event RESOURCE_STALLS 0xa2 -- Cycles in which the back end could not accept more micro-ops
event MMX_INSTR_EXEC 0xb0 -- MMX instructions run, apart from MOVD and MOVQ stores
event MMX_SAT_INSTR_EXEC 0xb1 -- MMX instructions run that clamp their result on overflow
event MMX_UOPS_EXEC 0x0fb2 -- Micro-ops sent to the MMX units, on wrong paths too
event MMX_INSTR_TYPE_EXEC 0x3fb3 -- MMX instructions run, of the kinds that the mask picks
	mask MUL,PACKED_MULTIPLY 0x01 -- Multiplications of packed integer operands
	mask SHIFT,PACKED_SHIFT 0x02 -- Bit shifts applied to packed integer operands
	mask PACK 0x04 -- Operations that narrow elements and pack them together
	mask UNPACK 0x08 -- Operations that interleave the elements of two vectors
	mask LOGICAL,PACKED_LOGICAL 0x10 -- Bitwise AND, OR and XOR on packed integer operands
	mask ARITH,PACKED_ARITHMETIC 0x20 -- Additions and similar arithmetic on packed integers
event INST_RETIRED 0xc0 -- Instructions that ran to completion and were retired
event FLOPS 0xc1 counters=0 -- Retired x87 arithmetic, not counting loads and stores
event UOPS_RETIRED 0xc2 -- Micro-ops that were retired, so not on a wrong path
event BR_INST_RETIRED 0xc4 -- Retired branches of every kind, taken or not
event BR_MISS_PRED_RETIRED 0xc5 -- Retired branches whose direction or target was mispredicted
event CYCLES_INT_MASKED 0xc6 -- Cycles spent with the interrupt flag clear, as after CLI
event CYCLES_INT_PENDING_AND_MASKED 0xc7 -- Cycles in which a clear interrupt flag kept an interrupt waiting
event HW_INT_RX 0xc8 -- External interrupts that were delivered to this processor
event BR_TAKEN_RETIRED 0xc9 -- Retired branches that jumped rather than fell through
event BR_MISS_PRED_TAKEN_RET 0xca -- Retired branches that jumped and had been mispredicted
event FP_MMX_TRANS 0xcc one-mask -- Switches of the shared registers between x87 and MMX use
	mask TO_FP,MMXTOFP 0x00 -- Switches of the shared registers from MMX use to x87 use
	mask TO_MMX,FPTOMMX 0x01 -- Switches of the shared registers from x87 use to MMX use
event MMX_ASSIST 0xcd -- Times EMMS ran to hand the registers back to the x87 unit
event MMX_INSTR_RET 0xce -- MMX instructions that ran to completion and were retired
event EMON_SIMD_INSTR_RETIRED 0xce -- MMX instructions that were retired (Pentium M)
event INST_DECODED,INST_DECODER 0xd0 -- Instructions that passed the decoders, on wrong paths too
event PARTIAL_RAT_STALLS 0xd2 -- Stalls from reading a register or flags only partly written
event EMON_SYNCH_UOPS 0xd3 -- Micro-ops added to bring ESP up to date (Pentium M)
event SEG_RENAME_STALLS 0x0fd4 -- Stalls for want of a spare copy of a segment register
	mask ES 0x01 -- Only those that involve the ES segment register
	mask DS 0x02 -- Only those that involve the DS segment register
	mask FS 0x04 -- Only those that involve the FS segment register
	mask GS 0x08 -- Only those that involve the GS segment register
event SEG_REG_RENAMES 0x0fd5 -- Segment register writes that were given a spare copy
	mask ES 0x01 -- Only those that involve the ES segment register
	mask DS 0x02 -- Only those that involve the DS segment register
	mask FS 0x04 -- Only those that involve the FS segment register
	mask GS 0x08 -- Only those that involve the GS segment register
event RET_SEG_RENAMES 0xd6 -- Retired segment register writes that used a spare copy
event EMON_ESP_UOPS 0xd7 -- Micro-ops counted by the stack pointer tracker (Pentium M)
event EMON_KNI_INST_RETIRED 0xd8 one-mask -- Retired SSE instructions, moves included (Pentium III)
	mask PACKED_SCALAR,PACKED_AND_SCALAR 0x00 -- Both the whole-vector and the one-element forms
	mask SCALAR 0x01 -- Only the forms that work on a single element
event EMON_SSE_SSE2_INST_RETIRED 0xd8 one-mask -- Retired SSE and SSE2 instructions of one kind (Pentium M)
	mask SSE_PACKED_SCALAR_SINGLE,SSE_PACKED_SINGLE 0x00 -- Those on 32-bit floats, a whole vector or just one
	mask SSE_SCALAR_SINGLE,SSE_PACKED_SINGLE_SCALAR_SINGLE 0x01 -- Those that work on just one 32-bit float
	mask SSE2_PACKED_DOUBLE 0x02 -- Those that work on a whole vector of 64-bit floats
	mask SSE2_SCALAR_DOUBLE 0x03 -- Those that work on just one 64-bit float
event EMON_KNI_COMP_INST_RET 0xd9 one-mask -- Retired SSE instructions that do arithmetic (Pentium III)
	mask PACKED_SCALAR,PACKED_AND_SCALAR 0x00 -- Both the whole-vector and the one-element forms
	mask SCALAR 0x01 -- Only the forms that work on a single element
event EMON_SSE_SSE2_COMP_INST_RETIRED 0xd9 one-mask -- Retired SSE and SSE2 arithmetic of one kind (Pentium M)
	mask SSE_PACKED_SCALAR_SINGLE,SSE_PACKED_SINGLE 0x00 -- Those that work on a whole vector of 32-bit floats
	mask SSE_SCALAR_SINGLE 0x01 -- Those that work on just one 32-bit float
	mask SSE2_PACKED_DOUBLE 0x02 -- Those that work on a whole vector of 64-bit floats
	mask SSE2_SCALAR_DOUBLE 0x03 -- Those that work on just one 64-bit float
event EMON_FUSED_UOPS_RET 0xda one-mask -- Retired micro-ops that hold two operations (Pentium M)
	mask ALL 0x00 -- Fused pairs of either kind, with a load or with a store
	mask LD_OP,LOADOP 0x01 -- Pairs of a load and the operation that uses its value
	mask STD_STA,STDSTA 0x02 -- Pairs of the address half and the data half of a store
event EMON_UNFUSION 0xdb -- Fused micro-ops split again by an FP exception (Pentium M)
event BR_INST_DECODED 0xe0 -- Branches that passed the decoders, on wrong paths too
event BTB_MISSES 0xe2 -- Branches that had no entry in the branch target buffer
event BR_BOGUS 0xe4 -- Branches predicted at an address that held no branch
event BACLEARS 0xe6 -- Times the decoder overruled the predictor and restarted fetch
event EMON_PREF_RQSTS_UP 0xf0 -- Hardware prefetches along rising addresses (Pentium M)
event EMON_PREF_RQSTS_DN 0xf8 -- Hardware prefetches along falling addresses (Pentium M)

# Portable names.
alias cycles CPU_CLK_UNHALTED
alias instructions INST_RETIRED
alias cache-references L2_RQSTS
alias cache-misses L2_RQSTS:I
alias branches BR_INST_RETIRED
alias branch-misses BR_MISS_PRED_RETIRED
alias bus-cycles BUS_DRDY_CLOCKS
alias stalled-cycles-frontend IFU_MEM_STALL
alias stalled-cycles-backend RESOURCE_STALLS
alias interrupts HW_INT_RX
alias L1-dcache-loads DATA_MEM_REFS
alias L1-dcache-load-misses DCU_LINES_IN
alias L1-dcache-store-misses DCU_M_LINES_IN
alias L1-icache-loads IFU_IFETCH
alias L1-icache-load-misses L2_IFETCH
alias ic-misses IFU_IFETCH_MISS
alias LLC-loads L2_LD
alias LLC-load-misses L2_LD:I
alias LLC-stores L2_ST
alias LLC-store-misses L2_M_LINES_INM
alias dTLB-loads DATA_MEM_REFS
alias iTLB-loads IFU_IFETCH
alias iTLB-load-misses ITLB_MISS
alias branch-loads branches
alias branch-load-misses branch-misses
