# SPDX-License-Identifier: ISC
# Events of the K8 and family 10h.
event CYCLES_NO_FPU_OPS_RETIRED 0x01 -- Cycles in which the floating-point unit held no work
event DISPATCHED_FPU_OPS_FAST_FLAG 0x02 -- FP micro-ops, such as COMISS, that set the integer flags
event PIPELINE_RESTART_DUE_TO_PROBE_HIT 0x22 -- Restarts because a line was taken away from a load that ran early
event LS_BUFFER_2_FULL_CYCLES 0x23 -- Cycles with no room in the queue of stores and missed loads
event DATA_CACHE_MISSES 0x41 -- Loads and stores whose line was not in the L1 data cache
event DATA_CACHE_REFILLS 0x1f42 -- Lines brought into the L1 data cache, by source or state
	mask SYSTEM,INVALID 0x01 -- Refills that missed the L2 too and came from beyond it
	mask L2_SHARED,SHARED 0x02 -- Refills from a clean L2 line that others may share
	mask L2_EXCLUSIVE,EXCLUSIVE 0x04 -- Refills from a clean L2 line that nobody else has
	mask L2_OWNED,OWNER 0x08 -- Refills from a dirty L2 line that others may share
	mask L2_MODIFIED,MODIFIED 0x10 -- Refills from a dirty L2 line that nobody else has
	mask ALL 0x1f -- Everything that the other masks of this event pick
event DATA_CACHE_REFILLS_FROM_SYSTEM 0x1f43 -- Lines brought into the L1 data cache from beyond the L2
	mask INVALID 0x01 -- Lines that were in the invalid state, holding no data
	mask SHARED 0x02 -- Lines held clean, of which other caches may have copies
	mask EXCLUSIVE 0x04 -- Lines held clean, of which no other cache has a copy
	mask OWNED,OWNER 0x08 -- Lines held dirty, of which other caches may have copies
	mask MODIFIED 0x10 -- Lines held dirty, of which no other cache has a copy
	mask ALL 0x1f -- Everything that the other masks of this event pick
event MISALIGNED_ACCESSES 0x47 -- Loads and stores that had to be split for want of alignment
event MICROARCHITECTURAL_LATE_CANCEL_OF_AN_ACCESS 0x48 -- Data cache lookups dropped near their end, to be tried again
event MICROARCHITECTURAL_EARLY_CANCEL_OF_AN_ACCESS 0x49 -- Data cache lookups dropped near their start, to be tried again
event DATA_PREFETCHES 0x0367 -- Lines that the hardware data prefetcher asked for
	mask CANCELLED 0x01 -- Requests that were dropped before they fetched anything
	mask ATTEMPTED 0x02 -- Every request, whether it fetched a line or not
	mask ALL 0x03 -- Everything that the other masks of this event pick
event L2_FILL_WRITEBACK 0x037f -- Lines written into the L2 cache, or from it to memory
	mask L2_FILLS,DIRTY_L2_VICTIM 0x01 -- Lines that entered the L2, such as those cast out of an L1
	mask L2_WRITEBACKS,VICTIM_FROM_L2 0x02 -- Lines that the L2 sent out towards the L3 or memory
	mask ALL 0x03 -- Everything that the other masks of this event pick
event PIPELINE_RESTART_DUE_TO_INSTRUCTION_STREAM_PROBE 0x86 -- Restarts because another core wrote to code that was in flight
event RETIRED_INDIRECT_BRANCHES_MISPREDICTED 0xca -- Retired branches through a pointer, with a mispredicted target
event RETIRED_FASTPATH_DOUBLE_OP_INSTRUCTIONS 0x07cc -- Retired instructions decoded to two ops without microcode
	mask POSITION_0,LOW_OP_POS_0 0x01 -- Those whose first op was in the first of the three lanes
	mask POSITION_1,LOW_OP_POS_1 0x02 -- Those whose first op was in the second of the three lanes
	mask POSITION_2,LOW_OP_POS_2 0x04 -- Those whose first op was in the last of the three lanes
	mask ALL 0x07 -- Everything that the other masks of this event pick
event DECODER_EMPTY 0xd0 -- Cycles in which the front end had nothing to dispatch
event DISPATCH_STALLS 0xd1 -- Cycles in which decoded work was ready but could not go on
event DISPATCH_STALL_FOR_BRANCH_ABORT 0xd2 -- Cycles dispatch waited for a mispredicted branch to commit
event DISPATCH_STALL_FOR_SERIALIZATION 0xd3 -- Cycles dispatch waited for an instruction that must run alone
event DISPATCH_STALL_FOR_SEGMENT_LOAD 0xd4 -- Cycles dispatch waited for a segment register to be written
event DISPATCH_STALL_FOR_REORDER_BUFFER_FULL 0xd5 -- Cycles dispatch waited for older instructions to commit
event DISPATCH_STALL_FOR_RESERVATION_STATION_FULL 0xd6 -- Cycles dispatch waited for room in the integer schedulers
event DISPATCH_STALL_FOR_FPU_FULL 0xd7 -- Cycles dispatch waited for room in the floating-point scheduler
event DISPATCH_STALL_FOR_LS_FULL 0xd8 -- Cycles dispatch waited for room in the load-store queue
event DISPATCH_STALL_WAITING_FOR_ALL_QUIET 0xd9 -- Cycles dispatch waited for all memory traffic to finish
event DISPATCH_STALL_FOR_FAR_TRANSFER_OR_RSYNC 0xda -- Cycles dispatch waited for a far branch or restart to commit
event FPU_EXCEPTIONS 0x0fdb -- Times the floating-point unit needed help from microcode
	mask X87_RECLASS_MICROFAULTS 0x01 -- Help in working out what kind of number an x87 operand is
	mask SSE_RETYPE_MICROFAULTS 0x02 -- Help with an XMM register last written as another type
	mask SSE_RECLASS_MICROFAULTS 0x04 -- Help in working out what kind of number an SSE operand is
	mask SSE_AND_X87_MICROTRAPS 0x08 -- Help after an operation, as with a denormal result
	mask ALL 0x0f -- Everything that the other masks of this event pick
event DR0_BREAKPOINT_MATCHES 0xdc -- Accesses to the address that debug register 0 watches
event DR1_BREAKPOINT_MATCHES 0xdd -- Accesses to the address that debug register 1 watches
event DR2_BREAKPOINT_MATCHES 0xde -- Accesses to the address that debug register 2 watches
event DR3_BREAKPOINT_MATCHES 0xdf -- Accesses to the address that debug register 3 watches
