# SPDX-License-Identifier: ISC
# Events of every AMD CPU from the K7 to family 16h.
event DATA_CACHE_ACCESSES 0x40 -- Loads and stores that looked in the L1, on wrong paths too
event CPU_CLK_UNHALTED 0x76 -- Clock cycles in which the core was running, not halted
event INSTRUCTION_CACHE_FETCHES 0x80 -- Blocks of code that the front end read from the L1 cache
event INSTRUCTION_CACHE_MISSES 0x81 -- Reads of code that the L1 instruction cache could not serve
event L1_ITLB_MISS_AND_L2_ITLB_HIT 0x84 -- Code addresses that only the second TLB level could translate
event RETIRED_INSTRUCTIONS 0xc0 -- Instructions that ran to completion and were retired
event RETIRED_UOPS 0xc1 -- Micro-ops that were retired, so not on a wrong path
event RETIRED_BRANCH_INSTRUCTIONS 0xc2 -- Retired changes of flow of every kind, interrupts included
event RETIRED_MISPREDICTED_BRANCH_INSTRUCTIONS 0xc3 -- Retired branches whose direction or target was mispredicted
event RETIRED_TAKEN_BRANCH_INSTRUCTIONS 0xc4 -- Retired branches that jumped rather than fell through
event RETIRED_TAKEN_BRANCH_INSTRUCTIONS_MISPREDICTED 0xc5 -- Retired branches that jumped and had been mispredicted
event RETIRED_FAR_CONTROL_TRANSFERS 0xc6 -- Far jumps, calls and returns, system calls, traps and interrupts
event RETIRED_BRANCH_RESYNCS 0xc7 -- Times the pipeline was restarted though no branch asked for it
event INTERRUPTS_MASKED_CYCLES 0xcd -- Cycles spent with the interrupt flag clear, as after CLI
event INTERRUPTS_MASKED_CYCLES_WITH_INTERRUPT_PENDING 0xce -- Cycles in which a clear interrupt flag kept an interrupt waiting
event INTERRUPTS_TAKEN 0xcf -- External interrupts that were delivered to this core

# Portable names.
alias cycles CPU_CLK_UNHALTED
alias instructions RETIRED_INSTRUCTIONS
alias branches RETIRED_BRANCH_INSTRUCTIONS
alias branch-misses RETIRED_MISPREDICTED_BRANCH_INSTRUCTIONS
alias interrupts INTERRUPTS_TAKEN
alias L1-dcache-loads,dTLB-loads DATA_CACHE_ACCESSES
alias L1-dcache-load-misses DATA_CACHE_MISSES
alias L1-icache-loads,iTLB-loads INSTRUCTION_CACHE_FETCHES
alias L1-icache-load-misses INSTRUCTION_CACHE_MISSES
alias branch-loads branches
alias branch-load-misses branch-misses
