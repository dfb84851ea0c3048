TOP=	../..
TESTS=	t_builtin t_parse

include ${TOP}/share/mk/test.mk
