# SPDX-License-Identifier: ISC
# Portable names, after Linux's driver.
alias LLC-loads			OCR.DEMAND_DATA_RD.ANY_RESPONSE
alias LLC-load-misses		OCR.DEMAND_DATA_RD.L3_MISS
alias LLC-stores		OCR.DEMAND_RFO.ANY_RESPONSE
alias LLC-store-misses		OCR.DEMAND_RFO.L3_MISS
