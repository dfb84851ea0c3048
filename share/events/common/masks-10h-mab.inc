# SPDX-License-Identifier: ISC
# Masks: the miss buffers of family 10h.
mask BUFFER_0 0x00 -- Only miss buffer 0, which serves the data cache
mask BUFFER_1 0x01 -- Only miss buffer 1, which serves the data cache
mask BUFFER_2 0x02 -- Only miss buffer 2, which serves the data cache
mask BUFFER_3 0x03 -- Only miss buffer 3, which serves the data cache
mask BUFFER_4 0x04 -- Only miss buffer 4, which serves the data cache
mask BUFFER_5 0x05 -- Only miss buffer 5, which serves the data cache
mask BUFFER_6 0x06 -- Only miss buffer 6, which serves the data cache
mask BUFFER_7 0x07 -- Only miss buffer 7, which serves the data cache
mask BUFFER_8 0x08 -- Only miss buffer 8, which serves the instruction cache
mask BUFFER_9 0x09 -- Only miss buffer 9, which serves the instruction cache
