# SPDX-License-Identifier: ISC
# Masks: what a HyperTransport link of a K8 sends.
mask COMMAND_DWORD_SENT,COMMAND 0x01 -- Words that carry a request or the header of a reply
mask DATA_DWORD_SENT,DATA 0x02 -- Words that carry the payload of a read or write
mask BUFFER_RELEASE_DWORD_SENT,BUFFER_RELEASE 0x04 -- Words that tell the other end of free buffers
mask NOP_DWORD_SENT,NOP 0x08 -- Words that fill the link when there is nothing to say
mask ALL 0x0f -- Everything that the other masks of this event pick
