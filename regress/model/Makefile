TOP=	../..
TESTS=	t_model
SRCS=	model_chip.c model_control.c model_count.c model_msr.c model_p4.c
LIBPCTR=

include ${TOP}/share/mk/test.mk
