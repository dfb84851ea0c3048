/* SPDX-License-Identifier: ISC */

/* A table as its text gives it, before it is packed. */

#ifndef TABLE_DRAFT_H
#define TABLE_DRAFT_H

#include "table.h"
#include "table_image.h"
#include "table_name.h"

/* With phrases, the byte n in the text stands for phrase[n - 1]. */
struct description {
	const char	*text;		/* or NULL */
	const char	*phrase[IMAGE_PHRASES];
};

/* False if it does not fit; a table has no such description. */
bool	table_compose(const struct description *, char[TABLE_TEXT_SIZE]);

struct draft_event {
	const char		*name;
	struct description	 description;
	uint64_t		 raw, extra;
	uint32_t		 msr[4];
	uint32_t		 msr_code[4];	/* 0: the event's own */
	uint32_t		 counters, fixed, flags, linux_index;
	bool			 limited;	/* counters was given */
	bool			 dropped;
	const char		*tagger, *errata;
	struct table_mask	*masks;
	size_t			 nmasks;
};

struct draft_alias {
	const char	*name, *text;
	unsigned int	 file;		/* which of those read gave it */
};

struct draft_section {
	struct table_section	 head;
	struct draft_event	*events;	/* head.nevents of them */
	struct draft_alias	*aliases;
	size_t			 naliases;
	struct name_map		 event_index, alias_index;	/* from 1 */
};

struct draft_cpu {
	const char	*text, *vendor;
	unsigned int	 nnumbers;
	uint32_t	 low[IMAGE_NUMBERS], high[IMAGE_NUMBERS];
};

struct draft {
	const char		*name, *title;
	enum family		 family;
	bool			 has_family;
	struct draft_cpu	*cpus;
	size_t			 ncpus;
	char			**notes;	/* "" parts paragraphs */
	size_t			 nnotes;
	struct draft_section	 section[PCTR_MAXTYPE];
	unsigned int		 nsections;
	unsigned int		 nfiles;	/* read so far */
	size_t			 nbytes;
};

struct keyword {
	const char	*name;
	uint32_t	 value;
};

/* The format's words.  A NULL name ends each list. */
extern const struct keyword	draft_families[], draft_features[],
				draft_flags[];

/* A bit for each general counter. */
uint32_t	 draft_all_general(const struct table_section *);
/* A set of counters as a list, numbered from a base. */
char		*draft_counters(uint32_t, unsigned int);

/*
 * Add a file to a draft that starts as zero.  After the last, draft_finish()
 * fills in the defaults and sorts by name, which ends the indexes.  These
 * three return 0 or fail().
 */
int	draft_read(struct draft *, struct textfile *);
int	draft_finish(struct draft *);
int	draft_cpu(struct draft_cpu *, const char *);

/* The pools of an image as they grow.  Zero is empty. */
struct packer {
	uint32_t	*words;
	char		*strings;
	size_t		 nwords, nstrings;
	size_t		 words_room, strings_room;
	/* If set, equal strings and records are stored once. */
	struct name_map	*seen_strings, *seen_words;
};

/* These return an offset; that of a NULL string is 0. */
uint32_t	pack_string(struct packer *, const char *);
uint32_t	pack_words(struct packer *, const void *, size_t);
void		pack_table(struct packer *, const struct draft *,
		    struct image_table *);

#endif /* TABLE_DRAFT_H */
