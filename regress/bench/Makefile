TOP=	../..
PROGS=	minimal race threads
EXTRA=	libpfm

include ${TOP}/share/mk/test.mk

libpfm: libpfm.c
	${CC} -O2 ${DEFS} ${WARN} ${CFLAGS} ${LDFLAGS} -o $@ libpfm.c -lpfm

bench: all
	@sh run

.PHONY: bench
