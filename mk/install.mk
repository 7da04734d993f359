# `make install`, `make uninstall` and `make deb`. Everything goes under $(DESTDIR)$(PREFIX).

PREFIX ?= /usr/local

.PHONY: install uninstall deb

install:
	@scripts/install-packages build
	@$(SUBMAKE) -s all
	@packaging/install $(BUILD)/chancellor '$(PREFIX)' '$(DESTDIR)'
	@[ -n '$(DESTDIR)' ] || echo 'Installed. For the service, see $(PREFIX)/share/doc/chancellor/operators/install.md'

uninstall:
	@packaging/install --remove '$(PREFIX)' '$(DESTDIR)'

deb:
	@scripts/install-packages build deb
	@$(SUBMAKE) -s all
	@packaging/make-deb $(BUILD)/chancellor $(BUILD)
