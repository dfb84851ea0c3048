/* SPDX-License-Identifier: ISC */

/*
 * Event tables, compiled in or read from a file; see pctr-table(5).  A table
 * has a section for each core type of its CPU.
 */

#ifndef TABLE_H
#define TABLE_H

#include <dev/pctr/pctr.h>

#include "textfile.h"

#define TABLE_NAME_SIZE		128
#define TABLE_TEXT_SIZE		256

/* How a code is laid out. */
enum family {
	FAMILY_P5, FAMILY_P6, FAMILY_P4, FAMILY_INTEL, FAMILY_AMD,
	FAMILY_POWER8, FAMILY_POWER9, FAMILY_POWER10, FAMILY_ARM
};

struct table_section {
	const char	*name;		/* as in sysfs: cpu, cpu_atom */
	unsigned int	 general;	/* counters, with SMT on */
	uint32_t	 fixed;		/* bit i: fixed counter i exists */
	unsigned int	 version;	/* as pp_version */
	uint32_t	 features;	/* as pp_features */
	uint32_t	 coretype;	/* as pp_coretype; 0 unless hybrid */
	size_t		 nevents;
};

struct table {
	const char		*name;
	const char		*title;
	enum family		 family;
	bool			 builtin;	/* not from a file */
	uint32_t		 signature;	/* x86: of its first CPU */
	unsigned int		 nsections;
	struct table_section	 section[PCTR_MAXTYPE];
	/* Private; see table_image.h. */
	const void		*data;
	const uint32_t		*words;
	const char		*strings;
};

#define TF_SAMPLED	0x0001	/* counts only while sampling: refused */
#define TF_MESI		0x0002	/* -MESI, cachestate= */
#define TF_AGENT	0x0004	/* -A, agent= */
#define TF_CORE		0x0008	/* core= */
#define TF_PREFETCH	0x0010	/* prefetch= */
#define TF_SNOOPRESPONSE 0x0020	/* snoopresponse= */
#define TF_SNOOPTYPE	0x0040	/* snooptype= */
#define TF_NEEDS_MASK	0x0080	/* means nothing until given a mask */
#define TF_ONE_MASK	0x0100	/* its masks are values, not bits */
#define TF_ALONE	0x0200	/* no other event may count beside it */
#define TF_SHARED	0x0400	/* counts for the whole core or node */

struct table_event {
	size_t		 index;
	char		 name[TABLE_NAME_SIZE];
	/*
	 * As perf's rNNN takes it, with the default mask and no mode.  On a
	 * Pentium 4: ESCR << 32 | CCCR as the hardware takes them, with the
	 * event select, the mask and the ESCR select.
	 */
	uint64_t	 raw;
	uint64_t	 extra;		/* as ps_extra */
	uint32_t	 msr[4];	/* where extra may go; ended by 0 */
	uint16_t	 msr_code[4];	/* raw's low 16 bits for each */
	uint32_t	 counters;	/* bit i: general counter i will do */
	uint32_t	 fixed;		/* bit i: fixed counter i will do */
	uint32_t	 flags;
	unsigned int	 linux_index;	/* P4: the select that Linux wants */
	const char	*tagger;	/* P4: the event that tags for it */
	const char	*errata;	/* or NULL */
	size_t		 nmasks;
};

/* A named part of an event's unit mask. */
struct table_mask {
	const char	*name;		/* then its aliases, after commas */
	const char	*description;
	uint32_t	 value;		/* not shifted */
	uint32_t	 field;		/* the default's bits that it ends */
	uint64_t	 extra;		/* P4 replay metrics; else 0 */
	const char	*tagger;	/* in place of the event's, or NULL */
};

/* The compiled tables, in order of name.  False past the last. */
bool	table_at(size_t, struct table *);
/* These three return 0 or fail().  A name with a slash is a file. */
int	table_open(struct table *, const char *);
int	table_parse(struct table *, struct textfile *);
/*
 * By CPU: "GenuineIntel-6-4E-3" (family in decimal, model and stepping in
 * hex), "power-004d" (the PVR's high half) or "arm-41-d0c" (implementer and
 * part).  An unknown CPU of a known vendor gets the architectural table.
 */
int	table_for_cpu(struct table *, const char *);

/* The rest take a table and a section.  Events are in order of name. */
void	table_event(const struct table *, unsigned int, size_t,
	    struct table_event *);
void	table_mask(const struct table *, unsigned int,
	    const struct table_event *, size_t, struct table_mask *);
void	table_describe(const struct table *, unsigned int,
	    const struct table_event *, char[TABLE_TEXT_SIZE]);

/* Names match in any case, and ' ', '_', '-', '.' and ':' are all alike. */
int	table_namecmp(const char *, const char *);
bool	table_find(const struct table *, unsigned int, const char *,
	    struct table_event *);

/*
 * The first event at or after an index whose raw, under a mask, is the value;
 * nevents if there is none.  Much quicker than a table_event() for each.
 */
size_t	table_scan(const struct table *, unsigned int, size_t, uint64_t,
	    uint64_t);

/*
 * An alias, such as a portable name or another tool's, stands for text in the
 * event grammar: "L2_RQSTS:0x41" or "UOPS_ISSUED.ANY:c=1:i".  NULL if there is
 * none; table_alias_at() gives the name, or NULL past the last.
 */
const char *table_alias(const struct table *, unsigned int, const char *);
const char *table_alias_at(const struct table *, unsigned int, size_t);

#endif /* TABLE_H */
