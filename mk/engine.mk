LIBRARIES += -lsystemd -lmicrohttpd
