TOP=	../..

all: pctr libpctr.a

include ${TOP}/share/mk/config.mk
include ${TOP}/share/mk/driver.mk
include ${TOP}/share/mk/tables.mk
include ${TOP}/share/mk/sets.mk

VPATH=	${TOP}/sys/dev/pctr

# Generated sources end in _gen.c.  The tests link all but main() from here.
FOUND!=	ls *.c | grep -v -e '^pctr\.c$$' -e '_gen\.c$$'
SRCS=	${FOUND} ${RULE_SRCS} ${TABLE_GEN} ${SET_GEN}
OBJS=	${SRCS:.c=.uo}

pctr: pctr.uo ${OBJS}
	${CC} ${CFLAGS} ${LDFLAGS} -o $@ pctr.uo ${OBJS}

libpctr.a: ${OBJS}
	rm -f $@
	${AR} rcs $@ ${OBJS}

clean:
	rm -f pctr libpctr.a *.uo *.d *_gen.c

.PHONY: all clean

-include pctr.d ${SRCS:.c=.d}
