TOP=	../..
TESTS=	t_grammar t_refusal t_openbsd t_tables t_place t_sysfs
SRCS=	common.c

include ${TOP}/share/mk/test.mk
