# Builds a folder of tests.  Set TOP, then any of:
#	TESTS	ATF programs, each from NAME.c, linked with the tool's code
#	PROGS	plain programs, each from NAME.c alone
#	SRCS	more sources for every program in TESTS
#	LDADD	more libraries for them
#	EXTRA	targets with rules of their own, built by "all"
#	CLEAN	more files for "clean"

all: ${TESTS} ${PROGS} ${EXTRA}

include ${TOP}/share/mk/config.mk

LIBPCTR?=	${TOP}/usr.bin/pctr/libpctr.a
OBJS=		${SRCS:.c=.uo}

${TESTS} .no-tests: ${TESTS:=.uo} ${OBJS} ${LIBPCTR}
	${CC} ${CFLAGS} ${LDFLAGS} -o $@ $@.uo ${OBJS} ${LIBPCTR} ${LDADD} \
	    -latf-c

${PROGS} .no-progs: ${PROGS:=.uo}
	${CC} ${CFLAGS} ${LDFLAGS} -pthread -o $@ $@.uo

clean:
	rm -rf ${TESTS} ${PROGS} ${EXTRA} ${CLEAN} *.uo *.d

.PHONY: all clean

DEPENDS!=	echo *.d
-include ${DEPENDS}
