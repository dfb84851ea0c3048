TOP=	../..
EXTRA=	guests
CLEAN=	out

include ${TOP}/share/mk/test.mk

guests:
	./deps stock debug arm64 ppc64le
	./build model stock debug x86_64 arm64 ppc64le

.PHONY: guests
