LIBRARIES += -lical
