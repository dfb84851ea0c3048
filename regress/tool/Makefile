TOP=	../..
TESTS=	t_units
PROGS=	work intruder
EXTRA=	fake_perf.so

include ${TOP}/share/mk/test.mk

fake_perf.so: fake_perf.c
	${CC} -O2 ${DEFS} ${WARN} -shared -fPIC -o $@ fake_perf.c
