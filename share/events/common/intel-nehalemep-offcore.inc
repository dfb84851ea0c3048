# SPDX-License-Identifier: ISC
# Portable names, after Linux's driver.
event OFFCORE.LLC_LOADS 0x1b7 counters=2 msr=0x1a6 extra=0xf701
alias LLC-loads			OFFCORE.LLC_LOADS
event OFFCORE.LLC_LOAD_MISSES 0x1b7 counters=2 msr=0x1a6 extra=0xf001
alias LLC-load-misses		OFFCORE.LLC_LOAD_MISSES
event OFFCORE.LLC_STORES 0x1b7 counters=2 msr=0x1a6 extra=0xf70a
alias LLC-stores		OFFCORE.LLC_STORES
event OFFCORE.LLC_STORE_MISSES 0x1b7 counters=2 msr=0x1a6 extra=0xf00a
alias LLC-store-misses		OFFCORE.LLC_STORE_MISSES
event OFFCORE.LLC_PREFETCHES 0x1b7 counters=2 msr=0x1a6 extra=0xf730
alias LLC-prefetches		OFFCORE.LLC_PREFETCHES
event OFFCORE.LLC_PREFETCH_MISSES 0x1b7 counters=2 msr=0x1a6 extra=0xf030
alias LLC-prefetch-misses	OFFCORE.LLC_PREFETCH_MISSES
event OFFCORE.NODE_LOADS 0x1b7 counters=2 msr=0x1a6 extra=0x7001
alias node-loads		OFFCORE.NODE_LOADS
alias node-load-misses		OFFCORE_RESPONSE.DEMAND_DATA_RD.REMOTE_DRAM
event OFFCORE.NODE_STORES 0x1b7 counters=2 msr=0x1a6 extra=0x700a
alias node-stores		OFFCORE.NODE_STORES
event OFFCORE.NODE_STORE_MISSES 0x1b7 counters=2 msr=0x1a6 extra=0x200a
alias node-store-misses		OFFCORE.NODE_STORE_MISSES
event OFFCORE.NODE_PREFETCHES 0x1b7 counters=2 msr=0x1a6 extra=0x7030
alias node-prefetches		OFFCORE.NODE_PREFETCHES
alias node-prefetch-misses	OFFCORE_RESPONSE.PF_DATA.REMOTE_DRAM
