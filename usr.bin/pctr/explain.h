/* SPDX-License-Identifier: ISC */

#ifndef EXPLAIN_H
#define EXPLAIN_H

#include "options.h"

/* pctr -v.  It changes nothing. */
void	explain_machine(struct output *, const struct options *);

#endif /* EXPLAIN_H */
