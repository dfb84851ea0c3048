/* SPDX-License-Identifier: ISC */

/* Lines of a file that a person wrote: a table or a set. */

#ifndef TEXTFILE_H
#define TEXTFILE_H

#include "util.h"

#define TEXTFILE_MAX	(16 * 1024 * 1024)

struct textfile {
	const char	*name;
	char		*rest;
	unsigned int	 line;		/* of the last textfile_line() */
};

/* These return 0 or fail().  The second copies its text. */
int	 textfile_open(struct textfile *, const char *);
int	 textfile_from(struct textfile *, const char *, const char *, size_t);

/*
 * The next line that is not blank, or NULL.  It has no blanks at either end,
 * its tabs and no-break spaces are spaces, and it stays valid and writable.
 */
char	*textfile_line(struct textfile *);

/* fail(), with the file and line in front. */
#define textfile_fail(tf, ...) \
	(set_failure(__VA_ARGS__), \
	    fail("%s:%u: %s", (tf)->name, (tf)->line, failure()))

#endif /* TEXTFILE_H */
