# The built-in event sets.

SET_GEN=	set_gen.c
SET_FILES!=	LC_ALL=C ls ${TOP}/share/sets/*.set

set_gen.c: ${TOP}/share/mk/sets.awk ${TOP}/share/sets ${SET_FILES}
	awk -f ${TOP}/share/mk/sets.awk ${SET_FILES} > $@.tmp
	mv $@.tmp $@
