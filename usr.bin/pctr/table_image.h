/* SPDX-License-Identifier: ISC */

/*
 * Packed tables: a pool of strings and a pool of 32-bit words that holds the
 * records below.  They refer to each other by offset, so the compiled tables
 * need no relocation and mean the same in any byte order.  String 0 is none.
 *
 * An event is split by how widely each part is shared: thousands of offcore
 * events differ only in name and detail, and most events have the same traits.
 */

#ifndef TABLE_IMAGE_H
#define TABLE_IMAGE_H

#include <dev/pctr/pctr.h>

#define IMAGE_NUMBERS	3		/* in a CPU id */
#define IMAGE_PHRASES	3		/* in a description */
#define IMAGE_COMPOSED	0x80000000U

struct image_event {
	uint32_t	name;
	uint32_t	description;	/* or IMAGE_COMPOSED | image_composed */
	uint32_t	raw_low;
	uint32_t	detail;
};

struct image_composed {
	uint32_t	text;		/* as in struct description */
	uint32_t	phrase[IMAGE_PHRASES];
};

struct image_detail {
	uint32_t	raw_high;
	uint32_t	extra_low, extra_high;
	uint32_t	traits;
};

struct image_traits {
	uint32_t	counters, fixed, flags, linux_index;
	uint32_t	tagger, errata;
	uint32_t	nmasks, masks;
	uint32_t	msr[4], msr_code[4];
};

struct image_mask {
	uint32_t	name, description, value, field;
	uint32_t	extra_low, extra_high;
	uint32_t	tagger;
};

struct image_alias {
	uint32_t	name, text;
};

struct image_section {
	uint32_t	name, general, fixed, version, features, coretype;
	uint32_t	nevents, events;	/* offsets of image_events */
	uint32_t	naliases, aliases;	/* both in order of name */
};

struct image_table {
	uint32_t		name, title, family, signature, nsections;
	struct image_section	section[PCTR_MAXTYPE];
};

struct image_cpu {
	uint32_t	table;		/* index */
	uint32_t	vendor, nnumbers;
	uint32_t	low[IMAGE_NUMBERS], high[IMAGE_NUMBERS];
};

/* Where the compiled tables and their CPUs are, as arrays in the words. */
struct image_directory {
	uint32_t	ntables, tables;
	uint32_t	ncpus, cpus;
};

/* Written by pctrgen. */
extern const struct image_directory	table_directory;
extern const uint32_t			table_words[];
extern const char			table_strings[];

#endif /* TABLE_IMAGE_H */
