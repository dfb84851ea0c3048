/* SPDX-License-Identifier: ISC */

/* A set as its text gives it, before it joins the events of the run. */

#ifndef SET_DRAFT_H
#define SET_DRAFT_H

#include "formula.h"

struct set_line {
	char		*text;
	unsigned int	 number;
};

/* Events of a draft, by index. */
struct members {
	uint64_t	bits[EVENT_MAX / 64];
};

struct set_draft {
	struct textfile		*file;
	struct set_line		*lines;
	size_t			 nlines;
	unsigned int		 mode;		/* of -u and -k */
	bool			 is_default;
	int			 type;		/* of core, inside "each" */
#define ALL_TYPES		 (-1)

	struct event_list	 events;	/* each once, in any groups */
	struct members		*groups;
	size_t			 ngroups;
	/* Their beside and their formulas' events are indexes in the draft. */
	struct set_metric {
		struct metric	 metric;
		struct formula	*formula;
	}			*metrics;
	size_t			 nmetrics;
};

/* Written from share/sets by share/mk/sets.awk; a NULL name ends them. */
struct set_text {
	const char	*name, *title, *text;
};
extern const struct set_text	set_texts[];

/* Those that return int return 0 or fail(). */
int		 set_read(struct set_draft *);
int		 rabbit_read(struct set_draft *);
bool		 rabbit_recognises(const struct set_draft *);

/* These are about the draft's core type. */
const char	*set_table_name(const struct set_draft *);
const char	*set_typed_label(const struct set_draft *, const char *);
/* False after the last. */
bool		 set_next_type(struct set_draft *);
/* The first of "a | b" that resolves; the flag says the set needs one. */
int		 set_choose_event(const struct set_draft *, char *, bool,
		    struct event *);
/* 1 if it holds.  Without the flag, only its form is checked. */
int		 set_condition(const struct set_draft *, char *, bool);

void		 members_add(struct members *, size_t);
bool		 members_has(const struct members *, size_t);
/* The failure for an event past EVENT_MAX. */
int		 set_too_many(void);
/* Have these events counted together, in a group with others if they fit. */
int		 set_together(struct set_draft *, const struct members *);
/* Have them counted together, in a group of their own. */
int		 set_add_group(struct set_draft *, const struct members *);
/* The metric owns the formula's events that have no owner yet. */
void		 set_add_metric(struct set_draft *, const char *,
		    struct formula *);
/* The events on counters that the metric of this index owns. */
void		 set_metric_needs(const struct set_draft *, size_t,
		    struct members *);
/* Append the draft to the lists, or leave them as they were. */
int		 set_finish(struct set_draft *, struct event_list *,
		    struct metric_list *);

#endif /* SET_DRAFT_H */
