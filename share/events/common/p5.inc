# SPDX-License-Identifier: ISC
# The events of every Pentium, with or without MMX.
event DATA_READ 0x00 -- Loads from memory, whether they hit the cache or not
event DATA_WRITE 0x01 -- Stores to memory, whether they hit the cache or not
event DATA_TLB_MISS 0x02 -- Data accesses whose page was not in the data TLB
event DATA_READ_MISS 0x03 -- Loads that the on-chip data cache could not serve
event DATA_WRITE_MISS 0x04 -- Stores whose line was not in the on-chip data cache
event WRITE_HIT_TO_M_OR_E_STATE_LINES 0x05 -- Stores to a cached line that no other cache shares
event DATA_CACHE_LINES_WRITTEN_BACK 0x06 -- Dirty lines sent to memory, on eviction or for a snoop
event EXTERNAL_SNOOPS 0x07 -- Cache inquiries accepted from the bus, hit or miss
event EXTERNAL_DATA_CACHE_SNOOP_HITS 0x08 -- Inquiries from the bus that found their data on the chip
event MEMORY_ACCESSES_IN_BOTH_PIPES 0x09 -- Times the U and V pipes each reached for memory at once
event BANK_CONFLICTS 0x0a -- Paired accesses that clashed in one bank of the data cache
event MISALIGNED_DATA_OR_IO_REFERENCES,MISALIGNED_DATA_MEMORY_OR_IO_REFERENCES 0x0b -- Memory and port accesses split for want of alignment
event CODE_READ 0x0c -- Reads of code by the front end, from any type of memory
event CODE_TLB_MISS 0x0d -- Code fetches whose page was not in the instruction TLB
event CODE_CACHE_MISS 0x0e -- Reads of code that the on-chip cache could not serve
event ANY_SEGMENT_REGISTER_LOADED 0x0f -- Writes to a segment or descriptor table register
event BRANCHES 0x12 -- Jumps, calls, returns and software interrupts, taken or not
event BTB_HITS 0x13 -- Executed branches that had an entry in the target buffer
event TAKEN_BRANCH_OR_BTB_HIT 0x14 -- Branches that jumped, or that the target buffer knew
event PIPELINE_FLUSHES 0x15 -- Times the pipes were emptied, as by a misprediction or a trap
event INSTRUCTIONS_EXECUTED 0x16 -- Instructions finished in either pipe; a REP string counts once
event INSTRUCTIONS_EXECUTED_V_PIPE 0x17 -- Instructions that ran as the second of a pair
event BUS_CYCLE_DURATION 0x18 -- Clocks in which a transfer on the external bus was under way
event WRITE_BUFFER_FULL_STALL_DURATION 0x19 -- Clocks the pipes waited for room to queue a store
event WAITING_FOR_DATA_MEMORY_READ_STALL_DURATION 0x1a -- Clocks the pipes waited for the data of a load
event STALL_ON_WRITE_TO_AN_E_OR_M_STATE_LINE 0x1b -- Stalls of a store to a private line behind earlier stores
event LOCKED_BUS_CYCLE 0x1c -- Bus transfers made atomic, as by LOCK or a page table update
event IO_READ_OR_WRITE_CYCLE 0x1d -- Bus transfers that go to or come from an I/O port
event NONCACHEABLE_MEMORY_READS 0x1e -- Bus reads of code or data that may not be kept in a cache
event PIPELINE_AGI_STALLS 0x1f -- Stalls from using a just-written register in an address
event FLOPS 0x22 -- Additions, multiplications, divisions and roots in the x87 unit
event BREAKPOINT_MATCH_ON_DR0_REGISTER 0x23 -- Accesses to the address that debug register 0 watches
event BREAKPOINT_MATCH_ON_DR1_REGISTER 0x24 -- Accesses to the address that debug register 1 watches
event BREAKPOINT_MATCH_ON_DR2_REGISTER 0x25 -- Accesses to the address that debug register 2 watches
event BREAKPOINT_MATCH_ON_DR3_REGISTER 0x26 -- Accesses to the address that debug register 3 watches
event HARDWARE_INTERRUPTS 0x27 -- External interrupts that were served, maskable or not
event DATA_READ_OR_WRITE 0x28 -- Loads and stores, whether they hit the cache or not
event DATA_READ_MISS_OR_WRITE_MISS 0x29 -- Loads and stores whose line was not in the on-chip cache

# Portable names; branches is an event already.
alias instructions INSTRUCTIONS_EXECUTED
alias cache-references DATA_READ_OR_WRITE
alias cache-misses DATA_READ_MISS_OR_WRITE_MISS
alias interrupts HARDWARE_INTERRUPTS
alias dc-misses DATA_READ_MISS_OR_WRITE_MISS
alias L1-dcache-loads DATA_READ
alias L1-dcache-load-misses DATA_READ_MISS
alias L1-dcache-stores DATA_WRITE
alias L1-dcache-store-misses DATA_WRITE_MISS
alias L1-icache-loads CODE_READ
alias L1-icache-load-misses CODE_CACHE_MISS
alias dTLB-loads DATA_READ_OR_WRITE
alias dTLB-load-misses DATA_TLB_MISS
alias iTLB-loads CODE_READ
alias iTLB-load-misses CODE_TLB_MISS
alias branch-loads BRANCHES

# OpenBSD's names.
alias data-cache-snoops EXTERNAL_SNOOPS
alias data-cache-snoop-hits EXTERNAL_DATA_CACHE_SNOOP_HITS
alias misaligned-data-memory-references MISALIGNED_DATA_OR_IO_REFERENCES
alias any-segment-register-load ANY_SEGMENT_REGISTER_LOADED
alias instructions-executed-in-the-v-pipe INSTRUCTIONS_EXECUTED_V_PIPE
alias bus-utilization-clocks BUS_CYCLE_DURATION
alias pipeline-stalled-by-write-backup WRITE_BUFFER_FULL_STALL_DURATION
alias pipeline-stalled-by-data-memory-read WAITING_FOR_DATA_MEMORY_READ_STALL_DURATION
alias pipeline-stalled-by-write-to-e-or-m-line STALL_ON_WRITE_TO_AN_E_OR_M_STATE_LINE
alias noncacheable-memory-references NONCACHEABLE_MEMORY_READS
alias agi-address-generation-interlock PIPELINE_AGI_STALLS
alias floating-point-operations FLOPS
alias breakpoint-0-match BREAKPOINT_MATCH_ON_DR0_REGISTER
alias breakpoint-1-match BREAKPOINT_MATCH_ON_DR1_REGISTER
alias breakpoint-2-match BREAKPOINT_MATCH_ON_DR2_REGISTER
alias breakpoint-3-match BREAKPOINT_MATCH_ON_DR3_REGISTER
alias data-read-or-data-write DATA_READ_OR_WRITE
alias data-read-miss-or-data-write-miss DATA_READ_MISS_OR_WRITE_MISS
