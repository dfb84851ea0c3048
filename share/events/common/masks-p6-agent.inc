# SPDX-License-Identifier: ISC
# Masks: whose bus traffic on a P6.
mask SELF 0x00 -- Only bus activity that this processor started
mask ANY 0x20 -- Bus activity of every processor and of the chipset
