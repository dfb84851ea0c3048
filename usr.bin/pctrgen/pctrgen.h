/* SPDX-License-Identifier: ISC */

#ifndef PCTRGEN_H
#define PCTRGEN_H

#include <glob.h>

#include "table_draft.h"

/* The generator stops at the first fault, with die(). */

struct catalog {
	struct draft	*tables;	/* in order of name */
	size_t		 ntables;
};

struct vendor {
	const char	*name;		/* starts its files of descriptions */
	const char	*title;
	const char	*common;	/* its architectural table */
};

#define NVENDORS	4

extern const struct vendor	vendors[NVENDORS];

size_t	vendor_of(const struct draft *);
/* The files that match, in order; the caller calls globfree(). */
void	find_files(glob_t *, const char *);

/*
 * Describe the events that their tables do not, from the files in a folder.
 * Every description that is missing, repeated or unused is reported.
 */
void	describe_events(struct catalog *, const char *);

void	write_code(FILE *, const struct catalog *);
void	write_page(FILE *, const struct draft *);
/* Copy pctr.1.in, with the lists in place of its markers. */
void	write_manual(FILE *, const struct catalog *, const char *);

/* A table's events, as a tagged list. */
void	write_events(FILE *, const struct draft *,
	    const struct draft_section *);
/* Plain text as lines of roff, ending in a newline. */
void	roff_text(FILE *, const char *);
/* Plain text as one argument of a macro, after a blank. */
void	roff_argument(FILE *, const char *);

#endif /* PCTRGEN_H */
