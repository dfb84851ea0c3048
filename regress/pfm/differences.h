/* SPDX-License-Identifier: ISC */

/* The known differences from libpfm4; differences.txt has the format. */

#ifndef DIFFERENCES_H
#define DIFFERENCES_H

#include "util.h"

struct encoding {
	uint64_t	raw;
	uint64_t	extra;
};

struct difference {
	const char	*pattern;
	struct encoding	 bits;		/* those that may differ */
	unsigned int	 line;
	bool		 seen;
};

struct differences {
	struct difference	*v;
	size_t			 n;
};

/* Read a file's lines for one table.  Returns 0 or fail(). */
int	differences_read(struct differences *, const char *, const char *);

/* Whether a line allows an event to differ in these bits; it is then seen. */
bool	differences_allow(struct differences *, const char *, struct encoding);

#endif /* DIFFERENCES_H */
