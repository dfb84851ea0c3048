TOP=	../..
TESTS=	t_units
PROGS=	intruder
EXTRA=	fake_perf.so work

include ${TOP}/share/mk/test.mk

# These two go without CFLAGS: a sanitizer would add page faults of its own.
work: work.c
	${CC} -O2 ${DEFS} ${WARN} -pthread -o $@ work.c

fake_perf.so: fake_perf.c
	${CC} -O2 ${DEFS} ${WARN} -shared -fPIC -o $@ fake_perf.c
