# SPDX-License-Identifier: ISC
# Portable names, after Linux's driver.
event OFFCORE.LLC_LOADS 0x1b7 msr=0x1a6,0x1a7:0x1bb extra=0x3fc0010001
alias LLC-loads			OFFCORE.LLC_LOADS
event OFFCORE.LLC_LOAD_MISSES 0x1b7 msr=0x1a6,0x1a7:0x1bb extra=0x3ffc020001
alias LLC-load-misses		OFFCORE.LLC_LOAD_MISSES
event OFFCORE.LLC_STORES 0x1b7 msr=0x1a6,0x1a7:0x1bb extra=0x3fc0010002
alias LLC-stores		OFFCORE.LLC_STORES
event OFFCORE.LLC_STORE_MISSES 0x1b7 msr=0x1a6,0x1a7:0x1bb extra=0x3ffc020002
alias LLC-store-misses		OFFCORE.LLC_STORE_MISSES
event OFFCORE.NODE_LOADS 0x1b7 msr=0x1a6,0x1a7:0x1bb extra=0x1fc4000001
alias node-loads		OFFCORE.NODE_LOADS
event OFFCORE.NODE_LOAD_MISSES 0x1b7 msr=0x1a6,0x1a7:0x1bb extra=0x1ff8000001
alias node-load-misses		OFFCORE.NODE_LOAD_MISSES
event OFFCORE.NODE_STORES 0x1b7 msr=0x1a6,0x1a7:0x1bb extra=0x1fc4000002
alias node-stores		OFFCORE.NODE_STORES
event OFFCORE.NODE_STORE_MISSES 0x1b7 msr=0x1a6,0x1a7:0x1bb extra=0x1ff8000002
alias node-store-misses		OFFCORE.NODE_STORE_MISSES
