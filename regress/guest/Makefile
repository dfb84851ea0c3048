TOP=	../..

all: guests out/x86_64/perfcount

include ${TOP}/share/mk/config.mk

guests:
	./deps stock debug arm64 ppc64le
	./build model stock debug x86_64 arm64 ppc64le

out/x86_64/perfcount: perfcount.c
	mkdir -p out/x86_64
	x86_64-linux-gnu-gcc -O2 ${DEFS} ${WARN} -static -s -o $@ perfcount.c

clean:
	rm -rf out

.PHONY: all clean guests
