# The compiled event tables.

include ${TOP}/share/mk/pctrgen.mk

TABLE_GEN=	table_gen.c

table_gen.c: ${PCTRGEN} ${EVENT_FILES}
	${PCTRGEN} code ${EVENTS} > $@.tmp
	mv $@.tmp $@
