# SPDX-License-Identifier: ISC
# Portable names, after Linux's driver.
alias L1-dcache-load-misses	MEM_UOPS_RETIRED.L1_MISS_LOADS
alias L1-icache-loads		ICACHE.ACCESSES
alias L1-icache-load-misses	ICACHE.MISSES
alias dTLB-load-misses		MEM_UOPS_RETIRED.DTLB_MISS_LOADS
alias iTLB-loads		INST_RETIRED.ANY
alias iTLB-load-misses		PAGE_WALKS.I_SIDE_WALKS
alias branch-loads		BR_INST_RETIRED.ALL_BRANCHES
alias branch-load-misses	BR_MISP_RETIRED.ALL_BRANCHES
