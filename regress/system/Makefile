TOP=	../..

all: out/done

include ${TOP}/share/mk/config.mk

LOOP=	-nostdlib -static loop.S -DMILLIONS

out/done: accept.c loop.S Makefile
	mkdir -p out/x86_64 out/arm64 out/ppc64le
	x86_64-linux-gnu-gcc ${LOOP}=100 -o out/x86_64/loop100
	for n in 10 20 100; do \
	    aarch64-linux-gnu-gcc ${LOOP}=$$n -o out/arm64/loop$$n || exit; \
	done
	powerpc64le-linux-gnu-gcc ${LOOP}=100 -o out/ppc64le/loop100
	powerpc64le-linux-gnu-gcc -O2 ${DEFS} ${WARN} -static -s \
	    -o out/ppc64le/accept accept.c
	touch $@

clean:
	rm -rf out

.PHONY: all clean
