/* SPDX-License-Identifier: ISC */

/* The objects in a JSON file of events. */

#ifndef JSON_H
#define JSON_H

#include "util.h"

/* Members that are strings, numbers or words; nested values are dropped. */
struct json_object {
	const char	*file;
	unsigned int	 line;
	size_t		 nmembers;
	struct json_member {
		const char	*key, *value;
	}		*members;
};

struct json_list {
	struct json_object	*v;
	size_t			 n;
};

/*
 * Append the objects in the file's outer array, or in an array that is a
 * member of its outer object.  Returns 0 or fail().
 */
int		 json_read(struct json_list *, const char *);
/* The value of a member, or NULL. */
const char	*json_get(const struct json_object *, const char *);

#endif /* JSON_H */
