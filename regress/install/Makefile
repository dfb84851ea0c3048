TOP=	../..

include ${TOP}/share/mk/test.mk
