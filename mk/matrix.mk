# One Synapse serves every end-to-end test of a run.
E2E_WRAPPER := node tests/support/with-synapse.mjs

LIBRARIES += -lgumbo
