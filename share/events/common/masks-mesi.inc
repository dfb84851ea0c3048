# SPDX-License-Identifier: ISC
# Masks: the state of a line on a Core, Core 2 or Atom.
mask MESI 0x0f field=0x0f -- Hits and misses alike, whatever the state of the line
mask I_STATE 0x01 field=0x0f -- Requests that found no valid copy of the line, so missed
mask S_STATE 0x02 field=0x0f -- Lines held clean, of which other caches may have copies
mask E_STATE 0x04 field=0x0f -- Lines held clean, of which no other cache has a copy
mask M_STATE 0x08 field=0x0f -- Lines held dirty, newer than the copy in memory
