/* SPDX-License-Identifier: ISC */

/*
 * The words of a table's line.  The functions cut up the text that they are
 * given, and those that return int return 0 or fail().
 */

#ifndef TABLE_WORD_H
#define TABLE_WORD_H

#include "table_draft.h"

/* Take the next word off a line; NULL at its end. */
char	*word_next(char **);
int	 word_keyword(const struct keyword *, const char *, const char *,
	    uint32_t *);
int	 word_name(const char *);
int	 word_hex(const char *, uint64_t, uint64_t *);
int	 word_hex32(const char *, uint32_t, uint32_t *);

/* The attributes that are left on a line. */
int	 words_of_section(struct table_section *, char *);
int	 words_of_event(struct draft_event *, char *);
int	 words_of_mask(struct table_mask *, char *);

#endif /* TABLE_WORD_H */
