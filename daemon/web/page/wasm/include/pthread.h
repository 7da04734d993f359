/* Each instance of the module has one thread, which never ends. */
#pragma once

typedef int pthread_once_t;
typedef unsigned pthread_key_t;

#define PTHREAD_ONCE_INIT 0
#define pthread_once(once, action) ((void)(*(once) || ((action)(), *(once) = 1)))
#define pthread_key_create(key, destructor) ((void)(key))
#define pthread_setspecific(key, value) ((void)(key))
