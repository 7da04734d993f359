/* How a row that must outlive `forget` names a person. */
#pragma once

/* Such a row holds the id until the person is forgotten, and then the digest. So it is looked up by both. */
struct identity {
    const char *id, *digest;
};
