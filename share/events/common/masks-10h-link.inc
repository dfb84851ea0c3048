# SPDX-License-Identifier: ISC
# Masks: what a HyperTransport link of family 10h sends.
mask COMMAND_DWORD_SENT 0x01 field=0x3f -- Words that carry a request or the header of a reply
mask DATA_DWORD_SENT 0x02 field=0x3f -- Words that carry the payload of a read or write
mask BUFFER_RELEASE_DWORD_SENT 0x04 field=0x3f -- Words that tell the other end of free buffers
mask NOP_DWORD_SENT 0x08 field=0x3f -- Words that fill the link when there is nothing to say
mask ADDRESS_EXT_DWORD_SENT 0x10 field=0x3f -- Words that carry the upper bits of a long address
mask PER_PACKET_CRC_SENT 0x20 field=0x3f -- Words that carry the checksum of a single packet
mask ALL 0x3f field=0x3f -- Everything that the other masks of this event pick
mask SUBLINK_MASK 0x80 field=0x00 -- Watch the second half of a link that is split in two
