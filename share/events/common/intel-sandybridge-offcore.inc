# SPDX-License-Identifier: ISC
# Portable names, after Linux's driver.
event OFFCORE.LLC_LOADS 0x1b7 msr=0x1a6,0x1a7:0x1bb extra=0x10081
alias LLC-loads			OFFCORE.LLC_LOADS
event OFFCORE.LLC_LOAD_MISSES 0x1b7 msr=0x1a6,0x1a7:0x1bb extra=0x3f80400081
alias LLC-load-misses		OFFCORE.LLC_LOAD_MISSES
event OFFCORE.LLC_STORES 0x1b7 msr=0x1a6,0x1a7:0x1bb extra=0x10102
alias LLC-stores		OFFCORE.LLC_STORES
event OFFCORE.LLC_STORE_MISSES 0x1b7 msr=0x1a6,0x1a7:0x1bb extra=0x3f80400102
alias LLC-store-misses		OFFCORE.LLC_STORE_MISSES
event OFFCORE.LLC_PREFETCHES 0x1b7 msr=0x1a6,0x1a7:0x1bb extra=0x10030
alias LLC-prefetches		OFFCORE.LLC_PREFETCHES
event OFFCORE.LLC_PREFETCH_MISSES 0x1b7 msr=0x1a6,0x1a7:0x1bb extra=0x3f80400030
alias LLC-prefetch-misses	OFFCORE.LLC_PREFETCH_MISSES
event OFFCORE.NODE_LOADS 0x1b7 msr=0x1a6,0x1a7:0x1bb extra=0x1f80400081
alias node-loads		OFFCORE.NODE_LOADS
event OFFCORE.NODE_STORES 0x1b7 msr=0x1a6,0x1a7:0x1bb extra=0x1f80400102
alias node-stores		OFFCORE.NODE_STORES
event OFFCORE.NODE_PREFETCHES 0x1b7 msr=0x1a6,0x1a7:0x1bb extra=0x1f80400030
alias node-prefetches		OFFCORE.NODE_PREFETCHES
