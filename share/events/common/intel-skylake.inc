# SPDX-License-Identifier: ISC
# Portable names, after Linux's driver.
alias interrupts		HW_INTERRUPTS.RECEIVED
alias L1-dcache-loads		MEM_INST_RETIRED.ALL_LOADS
alias L1-dcache-load-misses	L1D.REPLACEMENT
alias L1-dcache-stores		MEM_INST_RETIRED.ALL_STORES
alias L1-icache-load-misses	ICACHE_64B.IFTAG_MISS
alias dTLB-loads		MEM_INST_RETIRED.ALL_LOADS
alias dTLB-load-misses		DTLB_LOAD_MISSES.WALK_COMPLETED
alias dTLB-stores		MEM_INST_RETIRED.ALL_STORES
alias dTLB-store-misses		DTLB_STORE_MISSES.WALK_COMPLETED
alias iTLB-loads		ITLB_MISSES.STLB_HIT
alias iTLB-load-misses		ITLB_MISSES.WALK_COMPLETED
alias branch-loads		BR_INST_RETIRED.ALL_BRANCHES
alias branch-load-misses	BR_MISP_RETIRED.ALL_BRANCHES
