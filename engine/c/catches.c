/* Its being linked says that a `throw` might have been caught anywhere else. */
#include "glue.h"

const bool glue_has_catch = true;
