TOP=	.

all: tool
	(cd usr.bin/pctr-import && ${MAKE})
	(cd share/man && ${MAKE})

include ${TOP}/share/mk/config.mk
include ${TOP}/share/mk/install.mk

tool:
	cd usr.bin/pctr && ${MAKE}

module:
	cd sys/linux && ${MAKE} module

demo:
	@echo "Building pctr."
	@${MAKE} -s all
	@sh share/examples/demo.sh usr.bin/pctr/pctr

deps:
	sh regress/deps

test: all
	MAKE='${MAKE}' sh regress/run

lint: all
	MAKE='${MAKE}' sh regress/lint

sanitize:
	MAKE='${MAKE}' sh regress/sanitize

show-flags:
	@printf '"%s" ' ${DEFS} ${WARN} | sed 's/="\([^"]*\)"/=\\"\1\\"/'

bench: all
	cd regress/bench && ${MAKE} bench

clean:
	for d in usr.bin/* share/man sys/linux regress/*; do \
	    [ ! -f $$d/Makefile ] || (cd $$d && ${MAKE} clean) || exit 1; \
	done

# "make -j deps test" must still install before it tests.
.NOTPARALLEL:

.PHONY: all tool module demo deps test lint sanitize show-flags bench clean
