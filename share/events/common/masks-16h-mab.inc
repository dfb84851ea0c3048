# SPDX-License-Identifier: ISC
# Masks: the miss buffers of family 16h.
mask DC_MISS0 0x00 -- Only miss buffer 0 of the eight that serve the data cache
mask DC_MISS1 0x01 -- Only miss buffer 1 of the eight that serve the data cache
mask DC_MISS2 0x02 -- Only miss buffer 2 of the eight that serve the data cache
mask DC_MISS3 0x03 -- Only miss buffer 3 of the eight that serve the data cache
mask DC_MISS4 0x04 -- Only miss buffer 4 of the eight that serve the data cache
mask DC_MISS5 0x05 -- Only miss buffer 5 of the eight that serve the data cache
mask DC_MISS6 0x06 -- Only miss buffer 6 of the eight that serve the data cache
mask DC_MISS7 0x07 -- Only miss buffer 7 of the eight that serve the data cache
mask IC_MISS0 0x08 -- Only miss buffer 0 of the two that serve the code cache
mask IC_MISS1 0x09 -- Only miss buffer 1 of the two that serve the code cache
mask DC_ANY 0x0b -- Whichever of the data cache's miss buffers was used
mask IC_ANY 0x0a -- Whichever of the instruction cache's miss buffers was used
