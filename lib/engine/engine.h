#ifndef ENGINE_ENGINE_H
#define ENGINE_ENGINE_H

#include "context.h"

/* Releases all that the layers keep in a context. */
void engine_release(grundy_context *context);

#endif
