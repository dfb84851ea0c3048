TOP=	../..

# The other pages of section 7 are written along with this one.
all: man1/pctr.1 man7/pctr-intel.7

include ${TOP}/share/mk/config.mk
include ${TOP}/share/mk/pctrgen.mk

man1/pctr.1: man1/pctr.1.in ${PCTRGEN} ${EVENT_FILES}
	${PCTRGEN} manual ${EVENTS} man1/pctr.1.in > $@.tmp
	mv $@.tmp $@

man7/pctr-intel.7: pctr-events.7 ${PCTRGEN} ${EVENT_FILES}
	rm -rf man7 man7.tmp
	mkdir man7.tmp
	${PCTRGEN} pages ${EVENTS} man7.tmp
	cp pctr-events.7 man7.tmp
	mv man7.tmp man7

clean:
	rm -rf man1/pctr.1 man1/pctr.1.tmp man7 man7.tmp

.PHONY: all clean
