TOP=	../..
TESTS=	t_legacy t_pfm
SRCS=	differences.c
LDADD=	-lpfm

include ${TOP}/share/mk/test.mk
