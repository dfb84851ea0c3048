TOP=	../..

all: ${TOP}/usr.bin/pctrgen/pctrgen

include ${TOP}/share/mk/config.mk
include ${TOP}/share/mk/pctrgen.mk

clean:
	rm -f pctrgen pctrgen.tmp

.PHONY: all clean
