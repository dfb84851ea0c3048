/* SPDX-License-Identifier: ISC */

/* From a draft to the text of pctr-table(5). */

#include <inttypes.h>

#include "import.h"

static void
write_section_line(FILE *fp, const struct table_section *s)
{
	const struct keyword	*k;
	const char		*separator = " features=";

	fprintf(fp, "\nsection %s general=%u", s->name, s->general);
	if (s->fixed != 0)
		fprintf(fp, " fixed=%s", draft_counters(s->fixed, 0));
	if (s->version != 0)
		fprintf(fp, " version=%u", s->version);
	for (k = draft_features; k->name != NULL; k++)
		if ((s->features & k->value) != 0) {
			fprintf(fp, "%s%s", separator, k->name);
			separator = ",";
		}
	if (s->coretype != 0)
		fprintf(fp, " coretype=0x%" PRIx32, s->coretype);
	putc('\n', fp);
}

static void
write_event(FILE *fp, const struct table_section *s,
    const struct draft_event *e)
{
	const struct keyword	*k;
	size_t			 i;

	fprintf(fp, "event %s 0x%" PRIx64, e->name, e->raw);
	if (e->counters != draft_all_general(s))
		fprintf(fp, " counters=%s", draft_counters(e->counters, 0));
	if (e->fixed != 0)
		fprintf(fp, " fixed=%s", draft_counters(e->fixed, 0));
	for (i = 0; i < nitems(e->msr) && e->msr[i] != 0; i++) {
		fprintf(fp, "%s0x%" PRIx32, i == 0 ? " msr=" : ",", e->msr[i]);
		if (i > 0)
			fprintf(fp, ":0x%" PRIx32, e->msr_code[i]);
	}
	if (e->extra != 0)
		fprintf(fp, " extra=0x%" PRIx64, e->extra);
	if (e->errata != NULL)
		fprintf(fp, " errata=%s", e->errata);
	for (k = draft_flags; k->name != NULL; k++)
		if ((e->flags & k->value) != 0)
			fprintf(fp, " %s", k->name);
	if (e->description.text != NULL) {
		fputs(" -- ", fp);
		put_text(fp, e->description.text);
	}
	putc('\n', fp);
}

void
write_table(FILE *fp, const struct draft *d)
{
	const struct draft_section	*s;
	const struct keyword		*k;
	size_t				 i;

	fprintf(fp, "pctr-table 1\n# Written by pctr-import(1).\nname %s\n",
	    d->name);
	for (k = draft_families; k->name != NULL; k++)
		if (k->value == d->family)
			fprintf(fp, "family %s\n", k->name);
	for (i = 0; i < d->ncpus; i++)
		fprintf(fp, "cpu %s\n", d->cpus[i].text);
	for (s = d->section; s < d->section + d->nsections; s++) {
		write_section_line(fp, &s->head);
		for (i = 0; i < s->head.nevents; i++)
			write_event(fp, &s->head, &s->events[i]);
		for (i = 0; i < s->naliases; i++)
			fprintf(fp, "alias %s %s\n", s->aliases[i].name,
			    s->aliases[i].text);
	}
}
