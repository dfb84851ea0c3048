# SPDX-License-Identifier: ISC
# Masks: the reads of the L3 of family 10h.
mask READ_BLOCK_EXCLUSIVE 0x01 field=0x07 -- Reads of a line on behalf of a load that missed
mask READ_BLOCK_SHARED 0x02 field=0x07 -- Reads of a line on behalf of a code fetch that missed
mask READ_BLOCK_MODIFY 0x04 field=0x07 -- Reads of a line on behalf of a store that missed
mask ANY_READ 0x07 field=0x07 -- Reads for loads, for stores and for code fetches alike
mask ALL_CORES 0xf0 field=0xf0 -- Match requests from every core of the node
