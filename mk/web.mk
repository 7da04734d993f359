# `make web` opens the console with the page on loopback. Type `!chess link` there.

WEB_LISTEN ?= 127.0.0.1:8400

.PHONY: web

web:
	@mk/install-packages build page
	@$(SUBMAKE) -s all $(BUILD)/page.html
	@echo 'The page is at http://$(WEB_LISTEN)/. For a link to your games, type: ada: !chess link'
	@CHANCELLOR_WEB_LISTEN='$(WEB_LISTEN)' CHANCELLOR_WEB_URL='http://$(WEB_LISTEN)' $(BUILD)/chancellor console
