# SPDX-License-Identifier: ISC
# Masks: whose bus traffic on a Core, Core 2 or Atom.
mask THIS_AGENT 0x00 field=0x20 -- Only bus activity that this processor started
mask ALL_AGENTS 0x20 field=0x20 -- Bus activity of every processor and of the chipset
