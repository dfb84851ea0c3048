# SPDX-License-Identifier: ISC
# Portable names, after Linux's driver.
event BR_INST_RETIRED.ARCHITECTURAL 0xc4 -- Retired branches, by the code that all Intel CPUs share
event BR_MISP_RETIRED.ARCHITECTURAL 0xc5 -- Retired mispredicted branches, by the code that all Intel CPUs share
alias branches			BR_INST_RETIRED.ARCHITECTURAL
alias branch-misses		BR_MISP_EXEC.ANY
alias stalled-cycles-frontend	UOPS_ISSUED.STALL_CYCLES
alias stalled-cycles-backend	r1803fb1
alias L1-dcache-loads		MEM_INST_RETIRED.LOADS
alias L1-dcache-load-misses	L1D.REPL
alias L1-dcache-stores		MEM_INST_RETIRED.STORES
alias L1-dcache-store-misses	L1D.M_REPL
alias L1-dcache-prefetches	L1D_PREFETCH.REQUESTS
alias L1-dcache-prefetch-misses	L1D_PREFETCH.MISS
alias L1-icache-loads		L1I.READS
alias L1-icache-load-misses	L1I.MISSES
alias dTLB-loads		L1D_CACHE_LD.MESI
alias dTLB-load-misses		DTLB_LOAD_MISSES.ANY
alias dTLB-stores		rf41
alias dTLB-store-misses		MEM_STORE_RETIRED.DTLB_MISS
alias iTLB-loads		INST_RETIRED.ANY_P
alias iTLB-load-misses		ITLB_MISS_RETIRED
alias branch-loads		BR_INST_RETIRED.ARCHITECTURAL
alias branch-load-misses	r3e8
