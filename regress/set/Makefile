TOP=	../..
TESTS=	t_builtin t_format t_rabbit
SRCS=	load.c

include ${TOP}/share/mk/test.mk
