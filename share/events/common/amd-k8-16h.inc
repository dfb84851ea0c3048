# SPDX-License-Identifier: ISC
# Events of every AMD CPU from the K8 to family 16h.
event SEGMENT_REGISTER_LOADS 0x7f20 -- Times a new selector was written to a segment register
	mask ES 0x01 -- Only those that involve the ES segment register
	mask CS 0x02 -- Only those that involve the CS segment register
	mask SS 0x04 -- Only those that involve the SS segment register
	mask DS 0x08 -- Only those that involve the DS segment register
	mask FS 0x10 -- Only those that involve the FS segment register
	mask GS 0x20 -- Only those that involve the GS segment register
	mask HS 0x40 -- Only those that involve the internal HS segment register
	mask ALL 0x7f -- Everything that the other masks of this event pick
event PIPELINE_RESTART_DUE_TO_SELF_MODIFYING_CODE 0x21 -- Restarts because the program wrote to code that was in flight
event RETIRED_CLFLUSH_INSTRUCTIONS 0x26 -- Retired requests by CLFLUSH to drop a line from all caches
event RETIRED_CPUID_INSTRUCTIONS 0x27 -- Retired uses of CPUID, each of which drains the pipeline
event PREFETCH_INSTRUCTIONS_DISPATCHED 0x074b -- Software prefetches sent for execution, useful or not
	mask LOAD 0x01 -- Hints that the line will be read: PREFETCH and PREFETCHT0 to T2
	mask STORE 0x02 -- Only PREFETCHW, the hint that the line will be written
	mask NTA 0x04 -- Only PREFETCHNTA, the hint for data that is used once
	mask ALL 0x07 -- Everything that the other masks of this event pick
event MEMORY_REQUESTS 0x8365 -- Accesses that bypass the caches, by type of memory
	mask NON_CACHEABLE 0x01 -- Reads and writes of memory that may not be cached (UC)
	mask WRITE_COMBINING 0x02 -- Accesses that go through the write-combining buffers
	mask STREAMING_STORE 0x80 -- Non-temporal writes, such as those of MOVNTPS
	mask ALL 0x83 -- Everything that the other masks of this event pick
event INSTRUCTION_CACHE_REFILLS_FROM_L2 0x82 -- Lines of code that missed the L1 and were found in the L2
event INSTRUCTION_CACHE_REFILLS_FROM_SYSTEM 0x83 -- Lines of code that had to come from beyond the L2
event INSTRUCTION_FETCH_STALL 0x87 -- Cycles in which the front end read no code, for any cause
event RETURN_STACK_HITS 0x88 -- Returns whose target came from the stack of call addresses
event RETURN_STACK_OVERFLOWS 0x89 -- Calls nested so deep that an older return address was lost
event RETIRED_NEAR_RETURNS 0xc8 -- Retired function returns that stay in the code segment
event RETIRED_NEAR_RETURNS_MISPREDICTED 0xc9 -- Retired function returns whose target was mispredicted
