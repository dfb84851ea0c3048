/* SPDX-License-Identifier: ISC */

/* Counts and metrics, for people and for programs. */

#ifndef REPORT_H
#define REPORT_H

#include "job.h"
#include "source.h"
#include "stats.h"

/* A count, or a metric's value; either way the reading has its CPU. */
struct line {
	const struct event	*event;
	const struct counter	*counter;	/* if it is standing */
	struct reading		 reading;
	const struct stats	*stats;		/* with -r or -b */
	const struct stats	*baseline;	/* with -b, past the first */
	const struct metric	*metric;
	double			 value;
	bool			 beside;	/* belongs to the line before */
};

/* What the lines of one report share. */
struct heading {
	enum form	 form;
	const char	*command;
	bool		 timed;		/* an interval's */
	uint64_t	 time;
	uint64_t	 elapsed;
	bool		 has_usage;
	uint64_t	 user, system;
	uint64_t	 runs;
};

/* A command's runs so far, laid out as in a result. */
struct series {
	struct command	 command;
	struct stats	*v;
	size_t		 nrows;
	struct stats	 elapsed, user, system;
};

/* report.c */
void	report_result(struct job *, const struct command *,
	    const struct result *);
void	report_series(struct job *, const struct series *, size_t);
void	report_lines(struct output *, const struct heading *,
	    const struct line *, size_t);
/* "user" or "kernel" if it counts in that mode only, else NULL. */
const char *mode_name(const struct event *);

/* report_rows.c: CSV and JSON. */
void	rows_write(struct output *, const struct heading *, const struct line *,
	    size_t);

/* report_prom.c */
void	prom_write(struct output *, const struct line *, size_t);

/* report_text.c */
enum colour { PLAIN = 0, BOLD = 1, RED = 31, GREEN = 32, YELLOW = 33 };

void	text_write(struct output *, const struct heading *, const struct line *,
	    size_t);
void	text_colour(struct output *, enum colour);
/* Sixteen columns. */
void	text_count(struct output *, const struct reading *);
void	text_value(struct output *, double, int);
/* What the count comes to in its unit, and how far to trust it. */
void	text_remarks(struct output *, const struct line *);
/* Text, padded to a width. */
void	text_field(struct output *, const char *, int);

/* report_compare.c: given each command's lines, all as many. */
void	compare_write(struct output *, const struct series *,
	    struct line *const *, size_t, size_t);

#endif /* REPORT_H */
