# SPDX-License-Identifier: ISC
# Masks: demand or prefetch on a Core, Core 2 or Atom.
mask ANY 0x30 field=0x30 -- Demand requests and hardware prefetches together
mask PREFETCH 0x10 field=0x30 -- Only what the hardware prefetchers asked for
mask EXCL_PREFETCH 0x00 field=0x30 -- Only demand requests, without hardware prefetches
