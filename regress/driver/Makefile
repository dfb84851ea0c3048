TOP=		../..
VPATH=		${TOP}/sys/dev/pctr:../model

include ${TOP}/share/mk/driver.mk

TESTS=		t_rules
EXTRA=		host-check guest-check guest-check32 openbsd read-cost
SRCS=		${RULE_SRCS}
LIBPCTR=

include ${TOP}/share/mk/test.mk

CHECK_SRCS=	check.c check_counts.c check_fuzz.c check_guards.c events.c
HOST_SRCS=	${CHECK_SRCS} machine_host.c ${CORE_SRCS} ${RULE_SRCS} \
		model_chip.c model_control.c model_count.c model_msr.c \
		model_p4.c
GUEST_SRCS=	${CHECK_SRCS} machine_guest.c
HEADERS=	check.h counter.h ${TOP}/sys/dev/pctr/pctr.h
GUESTFLAGS=	-O2 -static -s ${DEFS} ${WARN}

host-check: ${HOST_SRCS:.c=.uo}
	${CC} ${CFLAGS} ${LDFLAGS} -o $@ ${HOST_SRCS:.c=.uo}

guest-check: ${GUEST_SRCS} ${HEADERS}
	x86_64-linux-gnu-gcc ${GUESTFLAGS} -o $@ ${GUEST_SRCS}

guest-check32: ${GUEST_SRCS} ${HEADERS}
	i686-linux-gnu-gcc ${GUESTFLAGS} -o $@ ${GUEST_SRCS}

openbsd: openbsd.c ${HEADERS}
	x86_64-linux-gnu-gcc ${GUESTFLAGS} -o $@ openbsd.c

read-cost: read_cost.c ${HEADERS}
	x86_64-linux-gnu-gcc ${GUESTFLAGS} -o $@ read_cost.c

-include ${HOST_SRCS:.c=.d}
