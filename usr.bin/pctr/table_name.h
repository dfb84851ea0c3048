/* SPDX-License-Identifier: ISC */

/* A hash table of names, for the code that reads and writes tables. */

#ifndef TABLE_NAME_H
#define TABLE_NAME_H

#include "util.h"

/* Zero is an empty map, whose keys compare as table_namecmp() does. */
struct name_map {
	struct name_slot	*slots;
	size_t			 size, used;
	bool			 exact;		/* keys are any bytes instead */
};

/* The value for a key of that length, or 0. */
size_t	name_get(const struct name_map *, const void *, size_t);
/* The value is not 0, and the key must outlive the map. */
void	name_set(struct name_map *, const void *, size_t, size_t);

/* Whether a table may hold this name. */
bool	name_is_valid(const char *);

#endif /* TABLE_NAME_H */
