# SPDX-License-Identifier: ISC
# Masks: the miss buffers of family 15h.
mask BUFFER_BIT_0 0x01 -- Adds 1 to the number of the miss buffer to watch
mask BUFFER_BIT_1 0x02 -- Adds 2 to the number of the miss buffer to watch
mask BUFFER_BIT_2 0x04 -- Adds 4 to the number of the miss buffer to watch
mask BUFFER_BIT_3 0x08 -- Adds 8 to the number of the miss buffer to watch
mask BUFFER_BIT_4 0x10 -- Adds 16 to the number of the miss buffer to watch
mask BUFFER_BIT_5 0x20 -- Adds 32 to the number of the miss buffer to watch
mask BUFFER_BIT_6 0x40 -- Adds 64 to the number of the miss buffer to watch
mask BUFFER_BIT_7 0x80 -- Adds 128 to the number of the miss buffer to watch
