# SPDX-License-Identifier: ISC
# Masks: state and origin of an L2 line on a Pentium M.
mask I 0x01 field=0x0f -- Requests that found no valid copy of the line, so missed
mask S 0x02 field=0x0f -- Lines held clean, of which other caches may have copies
mask E 0x04 field=0x0f -- Lines held clean, of which no other cache has a copy
mask M 0x08 field=0x0f -- Lines held dirty, newer than the copy in memory
mask EXCL_HW_PREFETCH,NONHW 0x00 field=0x30 -- Without lines that the prefetcher asked for (Pentium M)
mask ONLY_HW_PREFETCH,HW 0x10 field=0x30 -- Only lines that the prefetcher asked for (Pentium M)
mask NON_HW_PREFETCH 0x20 field=0x30 -- Prefetched and demanded lines alike, despite the name (Pentium M)
mask BOTH 0x30 field=0x30 -- Prefetched and demanded lines together (Pentium M)
