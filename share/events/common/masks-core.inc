# SPDX-License-Identifier: ISC
# Masks: which core of a Core, Core 2 or Atom.
mask SELF 0x40 field=0xc0 -- Only what this core caused, not its neighbour
mask BOTH_CORES 0xc0 field=0xc0 -- What either of the two cores on the die caused
