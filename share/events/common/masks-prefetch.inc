# SPDX-License-Identifier: ISC
# Masks: demand or prefetch on a Core, Core 2 or Atom.
mask ANY 0x30 -- Demand requests and hardware prefetches together
mask PREFETCH 0x10 -- Only what the hardware prefetchers asked for
mask EXCL_PREFETCH 0x00 -- Only demand requests, without hardware prefetches
