/* SPDX-License-Identifier: ISC */

#ifndef IMPORT_H
#define IMPORT_H

#include "json.h"
#include "table_draft.h"

/* The functions that return int return 0 or fail(). */

/*
 * Give the draft the CPUs that a perf mapfile lists for a folder, which is
 * named as the mapfile names it.
 */
int	mapfile_cpus(struct draft *, const char *, const char *);
int	add_cpu(struct draft *, const char *);

/*
 * Fill in an event from its object, and from the architecture's object that
 * it refers to (else the same one again).
 */
int	convert_event(enum family, const struct json_object *,
	    const struct json_object *, struct draft_event *);
/* Work out the section's counters, once it has its events. */
void	size_section(enum family, struct draft_section *);

void	add_alias(struct draft_section *, const char *, const char *);
/* Add the portable names that follow from the architecture alone. */
void	add_portable_names(enum family, struct draft_section *);

void	write_table(FILE *, const struct draft *);

#endif /* IMPORT_H */
