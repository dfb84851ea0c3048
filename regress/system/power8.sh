# SPDX-License-Identifier: ISC
# shellcheck shell=sh
# On a POWER8, where Linux's own driver judges our codes and groups.

# shellcheck source=regress/system/checks.sh
. checks.sh

# QEMU's counters ignore the privilege filters, so the kernel's work and the
# shell's are in these counts too: the loop's 100 million is the lower bound.
standing_loop() {
	quietly pctr -s instructions
	loop100
	near "standing" 105000000 "$(standing instructions)" 4.76
}

command_loop() {
	near "a command" 105000000 \
	    "$(pctr -F json -s instructions loop100 2>&1 | column count)" 4.76
}

# The judge must be able to say no: these two both need PMC1.
linux_refuses() {
	refused 1 0x100f2 sh -c 'echo 0x100f2 0x1f05e | accept'
}

check standing_loop
check command_loop
check linux_refuses
check quietly sh -c 'accept <events'
check quietly sh -c 'accept <groups'
finish
