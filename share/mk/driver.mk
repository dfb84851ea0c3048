# The driver's OS-neutral sources, in sys/dev/pctr.

# Behind pctr_rules.h.  They need no attachment, and build for any machine.
RULE_SRCS=	pctr_rules.c pctr_amd.c pctr_intel.c pctr_intel_models.c \
		pctr_p4.c pctr_p5.c pctr_p6.c

# The rest, which needs the functions of pctr_os.h.
CORE_SRCS=	pctr_core.c pctr_cpu.c pctr_ioctl.c
