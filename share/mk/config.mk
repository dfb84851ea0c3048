# Settings for every Makefile.  Each is written for GNU make and bmake alike.

VERSION=	1.0

PREFIX?=	/usr/local
BINDIR?=	${PREFIX}/bin
INCDIR?=	${PREFIX}/include
DATADIR?=	${PREFIX}/share
MANDIR?=	${DATADIR}/man

# Compiles the programs that run during the build.
HOSTCC?=	cc

# "make lint" adds -Werror; a newer compiler must not stop a user's build.
WARN=		-Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes \
		-Wmissing-prototypes -Wwrite-strings -Wformat=2 -Wvla \
		-Wpointer-arith -Wundef -Wconversion -Wno-sign-conversion \
		${WERROR}
DEFS=		-std=c11 -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 \
		-DVERSION='"${VERSION}"' -I${TOP}/sys -I${TOP}/usr.bin/pctr
COMPILE=	${CC} -O2 ${DEFS} ${WARN} ${CPPFLAGS} ${CFLAGS} -MMD -MP
HOSTCOMPILE=	${HOSTCC} -O2 ${DEFS} ${WARN}

# Not .o, which is what the kernel's build leaves beside the driver's sources.
.SUFFIXES: .c .uo
.c.uo:
	${COMPILE} ${LOCALFLAGS} -c -o $@ $<
