# The table generator, which runs on the build machine, and what it reads.

PCTRGEN=	${TOP}/usr.bin/pctrgen/pctrgen
PCTRGEN_SRCS!=	ls ${TOP}/usr.bin/pctrgen/*.c ${TOP}/usr.bin/pctr/table_*.c | \
		grep -v '_gen\.c'
PCTRGEN_UTIL=	${TOP}/usr.bin/pctr/message.c ${TOP}/usr.bin/pctr/textfile.c \
		${TOP}/usr.bin/pctr/util.c ${TOP}/usr.bin/pctr/xalloc.c
PCTRGEN_HDRS!=	ls ${TOP}/usr.bin/pctrgen/*.h ${TOP}/usr.bin/pctr/table*.h \
		${TOP}/usr.bin/pctr/*.def ${TOP}/sys/dev/pctr/pctr.h

EVENTS=		${TOP}/share/events
# With the folders, whose times change when a file is removed.
EVENT_FILES!=	find ${EVENTS}/*/

${PCTRGEN}: ${PCTRGEN_SRCS} ${PCTRGEN_UTIL} ${PCTRGEN_HDRS}
	${HOSTCOMPILE} -o $@.tmp ${PCTRGEN_SRCS} ${PCTRGEN_UTIL}
	mv $@.tmp $@
