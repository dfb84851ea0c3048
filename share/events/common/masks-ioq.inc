# SPDX-License-Identifier: ISC
# Masks: the bus transactions to match on a Pentium 4.
mask TYPE_BIT0 0x01 -- Adds 1 to the code of the bus request to match
mask TYPE_BIT1 0x02 -- Adds 2 to the code of the bus request to match
mask TYPE_BIT2 0x04 -- Adds 4 to the code of the bus request to match
mask TYPE_BIT3 0x08 -- Adds 8 to the code of the bus request to match
mask TYPE_BIT4 0x10 -- Adds 16 to the code of the bus request to match
mask ALL_READ 0x20 -- Match transactions that read, whatever their code
mask ALL_WRITE 0x40 -- Match transactions that write, whatever their code
mask MEM_UC 0x80 -- Match transactions that address uncacheable memory
mask MEM_WC 0x100 -- Match transactions that address write-combining memory
mask MEM_WT 0x200 -- Match transactions that address write-through memory
mask MEM_WP 0x400 -- Match transactions that address write-protected memory
mask MEM_WB 0x800 -- Match transactions that address ordinary write-back memory
mask OWN 0x2000 -- Match transactions that this processor started
mask OTHER 0x4000 -- Match transactions that another processor or a device started
mask PREFETCH 0x8000 -- Match prefetches too, by hardware or by software
