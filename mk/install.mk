# `make install`, `make uninstall` and `make deb`. Everything goes under $(DESTDIR)$(PREFIX).

PREFIX ?= /usr/local

.PHONY: install uninstall deb

install:
	@mk/install-packages build page
	@$(SUBMAKE) -s all $(PAGE)
	@mk/packaging/install $(BUILD)/chancellor '$(PREFIX)' '$(DESTDIR)'
	@[ -n '$(DESTDIR)' ] || echo 'Installed. For the service, see $(PREFIX)/share/doc/chancellor/operators/install.md'

uninstall:
	@mk/packaging/install --remove '$(PREFIX)' '$(DESTDIR)'

deb:
	@mk/install-packages build deb page
	@$(SUBMAKE) -s all $(PAGE)
	@mk/packaging/make-deb $(BUILD)/chancellor $(BUILD)
