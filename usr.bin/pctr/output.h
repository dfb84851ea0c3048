/* SPDX-License-Identifier: ISC */

/* Where results go, and rows for programs to read. */

#ifndef OUTPUT_H
#define OUTPUT_H

#include "util.h"

enum format { FORMAT_TEXT, FORMAT_CSV, FORMAT_JSON, FORMAT_PROM };

struct output {
	FILE		*fp;
	enum format	 format;
	const char	*name;		/* for messages */
	bool		 terminal;
	bool		 colour;
	bool		 has_header;
	char		*temporary;	/* renamed to target at the close */
	char		*target;
};

/* An absent cell is left out of JSON; a null one is null.  CSV has neither. */
enum cell_type {
	CELL_ABSENT, CELL_NULL, CELL_STRING, CELL_UINT, CELL_HEX, CELL_REAL
};

struct cell {
	const char	*key;
	enum cell_type	 type;
	const char	*string;
	uint64_t	 uint;
	double		 real;		/* null unless finite */
};

/* Each is absent unless the condition holds, or the string is not NULL. */
#define STRING_CELL(k, s) \
	{ .key = (k), .type = CELL_STRING, .string = (s) }
#define UINT_CELL(k, when, v) \
	{ .key = (k), .type = (when) ? CELL_UINT : CELL_ABSENT, .uint = (v) }
#define HEX_CELL(k, when, v) \
	{ .key = (k), .type = (when) ? CELL_HEX : CELL_ABSENT, .uint = (v) }
#define REAL_CELL(k, when, v) \
	{ .key = (k), .type = (when) ? CELL_REAL : CELL_ABSENT, .real = (v) }

/* With no path, the stream is the destination.  These three die on errors. */
void	output_open(struct output *, enum format, const char *, FILE *);
void	output_flush(struct output *);
void	output_close(struct output *);

/*
 * A row of CSV or JSON.  All rows have the same keys in the same order; the
 * CSV header comes with the first, or from output_header() if none may follow.
 */
void	output_header(struct output *, const struct cell *, size_t);
void	output_row(struct output *, const struct cell *, size_t);

#endif /* OUTPUT_H */
