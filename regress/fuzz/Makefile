TOP=	../..

FUZZCC?= clang
# Of CPU time, for each target of "make fuzz".
FUZZ_SECONDS?= 600
TARGETS?= event table set rabbit import wire

all: fuzzer

include ${TOP}/share/mk/config.mk
include ${TOP}/share/mk/driver.mk

TOOL=	${TOP}/usr.bin/pctr
IMPORT=	${TOP}/usr.bin/pctr-import
VPATH=	${TOOL}:${IMPORT}:${TOP}/sys/dev/pctr

PARSERS!= cd ${TOOL} && ls event*.c machine*.c plan*.c set*.c table*.c | \
	    grep -v '_gen\.c$$'
IMPORTER!= cd ${IMPORT} && ls *.c
SRCS=	fuzz.c fuzz_event.c fuzz_file.c ${PARSERS} ${IMPORTER} ${RULE_SRCS} \
	cpuset.c formula.c keeper_wire.c list.c message.c output.c rabbit.c \
	textfile.c util.c xalloc.c
OBJS=	${SRCS:.c=.fo}
# These two are data alone.
DATA=	${TOOL}/table_gen.uo ${TOOL}/set_gen.uo

SANITIZE= -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all

fuzzer: ${OBJS} ${DATA}
	${FUZZCC} ${SANITIZE} -o $@ ${OBJS} ${DATA}

# A suffix of their own keeps VPATH from finding the plain objects.
.SUFFIXES: .fo
.c.fo:
	${FUZZCC} -O1 -gline-tables-only ${SANITIZE} ${DEFS} ${WARN} \
	    -include confine.h -Dmain=import_main -Wno-missing-prototypes \
	    -MMD -MP -MF $@.d -c -o $@ $<

fuzz: fuzzer
	for t in ${TARGETS}; do \
	    (ulimit -S -t ${FUZZ_SECONDS} && nice sh run $$t work/$$t) || \
	    exit 1; \
	done

clean:
	rm -rf fuzzer work *.fo *.d

.PHONY: all fuzz clean

-include ${SRCS:.c=.fo.d}
