TOP=	../..

all: pctr-import

include ${TOP}/share/mk/config.mk

SRCS=	convert.c json.c mapfile.c pctr-import.c portable.c write.c
OBJS=	${SRCS:.c=.uo}
LIBPCTR= ${TOP}/usr.bin/pctr/libpctr.a

pctr-import: ${OBJS} ${LIBPCTR}
	${CC} ${CFLAGS} ${LDFLAGS} -o $@ ${OBJS} ${LIBPCTR}

clean:
	rm -f pctr-import *.uo *.d

.PHONY: all clean

-include ${SRCS:.c=.d}
