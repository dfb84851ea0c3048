# SPDX-License-Identifier: ISC
# Portable names, after Linux's driver.
alias stalled-cycles-frontend	UOPS_ISSUED.STALL_CYCLES
alias stalled-cycles-backend	UOPS_DISPATCHED.THREAD:c=1:i
alias L1-dcache-loads		MEM_UOPS_RETIRED.ALL_LOADS
alias L1-dcache-load-misses	L1D.REPLACEMENT
alias L1-dcache-stores		MEM_UOPS_RETIRED.ALL_STORES
alias L1-dcache-store-misses	L1D.ALL_M_REPLACEMENT
alias L1-dcache-prefetch-misses	HW_PRE_REQ.DL1_MISS
alias L1-icache-load-misses	ICACHE.MISSES
alias dTLB-loads		MEM_UOPS_RETIRED.ALL_LOADS
alias dTLB-load-misses		DTLB_LOAD_MISSES.MISS_CAUSES_A_WALK
alias dTLB-stores		MEM_UOPS_RETIRED.ALL_STORES
alias dTLB-store-misses		DTLB_STORE_MISSES.MISS_CAUSES_A_WALK
alias iTLB-loads		ITLB_MISSES.STLB_HIT
alias iTLB-load-misses		ITLB_MISSES.MISS_CAUSES_A_WALK
alias branch-loads		BR_INST_RETIRED.ALL_BRANCHES
alias branch-load-misses	BR_MISP_RETIRED.ALL_BRANCHES
