# SPDX-License-Identifier: ISC
# Portable names, after Linux's driver.
alias LLC-loads			OCR.DEMAND_DATA_AND_L1PF_RD.ANY_RESPONSE
event OFFCORE.LLC_LOAD_MISSES 0x1b7 msr=0x1a6,0x1a7:0x2b7 extra=0x3f04000001
alias LLC-load-misses		OFFCORE.LLC_LOAD_MISSES
alias LLC-stores		OCR.DEMAND_RFO.ANY_RESPONSE
event OFFCORE.LLC_STORE_MISSES 0x1b7 msr=0x1a6,0x1a7:0x2b7 extra=0x3f04000002
alias LLC-store-misses		OFFCORE.LLC_STORE_MISSES
