# install, uninstall, dist and deb; see share/doc/INSTALL.

DOCDIR?=	${DATADIR}/doc/pctr
UNITDIR?=	${PREFIX}/lib/systemd/system
BASHDIR?=	${DATADIR}/bash-completion/completions
FISHDIR?=	${DATADIR}/fish/vendor_completions.d
ZSHDIR?=	${DATADIR}/zsh/site-functions
DISTDIR?=	share/dist

PLACES=		DESTDIR="${DESTDIR}" BINDIR="${BINDIR}" INCDIR="${INCDIR}" \
		DATADIR="${DATADIR}" MANDIR="${MANDIR}" DOCDIR="${DOCDIR}" \
		UNITDIR="${UNITDIR}" BASHDIR="${BASHDIR}" \
		FISHDIR="${FISHDIR}" ZSHDIR="${ZSHDIR}"

install: all
	@${PLACES} sh share/mk/install.sh install

uninstall:
	@${PLACES} sh share/mk/install.sh uninstall

dist deb:
	@sh share/mk/dist.sh $@ ${VERSION} "${DISTDIR}"

clean: clean-dist
clean-dist:
	rm -rf share/dist

.PHONY: install uninstall dist deb clean-dist
