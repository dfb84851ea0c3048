# Builds pctr.ko for the kernel whose headers are in KDIR.  ARCH, CROSS_COMPILE
# and KCFLAGS reach the kernel's build through the environment.

KDIR?=		/lib/modules/`uname -r`/build
GMAKE?=		make

# GNU make would trip over bmake's flags.  BTF needs a vmlinux, which packages
# of headers leave out.
KBUILD=		MAKEFLAGS= ${GMAKE} -s -C "${KDIR}" M="`pwd`" \
		CONFIG_DEBUG_INFO_BTF_MODULES= PAHOLE_VERSION= \
		CONFIG_PAHOLE_VERSION=

module: headers
	${KBUILD} modules

# Any word fails: some kernels only remark that sparse is too old, and go on.
sparse: headers
	@said=$$(${KBUILD} C=2 modules 2>&1) && test -z "$$said" || \
	    { echo "$$said" >&2; exit 1; }

headers:
	@test -f "${KDIR}/Makefile" || { echo "no kernel headers in ${KDIR}:" \
	    "install them, or set KDIR" >&2; exit 1; }

clean:
	rm -f *.ko *.o *.mod *.mod.c .*.cmd .*.d .*.o Module.symvers \
	    modules.order ../dev/pctr/*.o ../dev/pctr/.*.cmd ../dev/pctr/.*.d

.PHONY: module sparse headers clean
