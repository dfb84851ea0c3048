# SPDX-License-Identifier: ISC
# Masks: the bus unit requests to match on a Pentium 4.
mask REQ_TYPE0 0x01 -- Adds 1 to the kind: 0 read, 1 read to own, 2 write, 3 write-back
mask REQ_TYPE1 0x02 -- Adds 2 to the kind: 0 read, 1 read to own, 2 write, 3 write-back
mask REQ_LEN0 0x04 -- Adds 1 to the size: 0 for no data, 1 for 8 bytes, 3 for 64
mask REQ_LEN1 0x08 -- Adds 2 to the size: 0 for no data, 1 for 8 bytes, 3 for 64
mask REQ_IO_TYPE 0x20 -- Match accesses to I/O ports instead of memory
mask REQ_LOCK_TYPE 0x40 -- Match atomic accesses that keep others off the bus
mask REQ_CACHE_TYPE 0x80 -- Match accesses whose data may be kept in a cache
mask REQ_SPLIT_TYPE 0x100 -- Match accesses that straddle two 8-byte words of the bus
mask REQ_DEM_TYPE 0x200 -- Match what the program needs now, instead of prefetches
mask REQ_ORD_TYPE 0x400 -- Match accesses that must stay in program order
mask MEM_TYPE0 0x800 -- Adds 1 to the memory type, numbered as in the MTRRs
mask MEM_TYPE1 0x1000 -- Adds 2 to the memory type, numbered as in the MTRRs
mask MEM_TYPE2 0x2000 -- Adds 4 to the memory type, numbered as in the MTRRs
