TOP=	../..
EXTRA=	guests out/x86_64/perfcount
CLEAN=	out

include ${TOP}/share/mk/test.mk

guests:
	./deps stock debug arm64 ppc64le
	./build model stock debug x86_64 arm64 ppc64le

out/x86_64/perfcount: perfcount.c
	mkdir -p out/x86_64
	x86_64-linux-gnu-gcc -O2 ${DEFS} ${WARN} -static -s -o $@ perfcount.c

.PHONY: guests
