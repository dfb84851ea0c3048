/* SPDX-License-Identifier: ISC */

#ifndef LIST_H
#define LIST_H

#include "output.h"

/*
 * pctr -l: the machine's events that match, or all if the pattern is NULL; with
 * the flag, only the table's.  Returns 0, or fail() if none matches.
 */
int	list_events(struct output *, const char *, bool);
/* pctr -L: the tables, then the sets. */
void	list_tables(struct output *);

#endif /* LIST_H */
