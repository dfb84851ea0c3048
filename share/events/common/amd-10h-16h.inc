# SPDX-License-Identifier: ISC
# Events of families 10h, 15h and 16h.
event INSTRUCTION_CACHE_VICTIMS 0x8b -- Lines of code evicted from the L1 to make room for others
event ITLB_RELOADS 0x99 -- Requests to put a missing translation into the code TLB
event ITLB_RELOADS_ABORTED 0x9a -- Refills of the code TLB that were given up part way
