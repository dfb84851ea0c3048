/* SPDX-License-Identifier: ISC */

/* The page of each table, and the lists in pctr(1). */

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "pctrgen.h"

struct named_event {
	const char	*name, *synonyms, *description;
};

#define PORTABLE(name, synonyms, kind, config, text) { name, synonyms, text },
#define KERNEL		PORTABLE

static const struct named_event portable_events[] = {
#include "portable.def"
}, kernel_events[] = {
#include "kernel.def"
};

static bool
is_portable(const char *name)
{
	char	*synonyms, *word;
	size_t	 i;

	for (i = 0; i < nitems(portable_events); i++) {
		if (table_namecmp(name, portable_events[i].name) == 0)
			return true;
		synonyms = xstrdup(portable_events[i].synonyms);
		while ((word = strsep(&synonyms, " ")) != NULL)
			if (table_namecmp(name, word) == 0)
				return true;
	}
	return false;
}

static void
write_header(FILE *fp, const struct draft *d)
{
	const char	*c;

	fputs(".\\\" SPDX-License-Identifier: ISC\n"
	    ".\\\" Written by pctrgen from share/events.\n"
	    ".Dd January 2, 2027\n.Dt PCTR-", fp);
	for (c = d->name; *c != '\0'; c++)
		putc(toupper((unsigned char)*c), fp);
	fprintf(fp, " 7\n.Os\n.Sh NAME\n.Nm pctr-%s\n.Nd events of", d->name);
	roff_argument(fp, d->title);
	putc('\n', fp);
}

static void
write_cpus(FILE *fp, const struct draft *d)
{
	size_t	i;

	fputs(".Sh DESCRIPTION\n.Xr pctr 1\n", fp);
	if (d->ncpus == 0)
		fputs("never picks this table by itself.\n", fp);
	else
		fputs("uses this table on these CPUs, unless another is a "
		    "closer match:\n.Bd -ragged -offset indent\n", fp);
	for (i = 0; i < d->ncpus; i++) {
		fputs(".Li", fp);
		roff_argument(fp, d->cpus[i].text);
		fputs(i + 1 < d->ncpus ? " ,\n" : "\n.Ed\n.Pp\n", fp);
	}
	fprintf(fp, "On any machine,\n.Ql pctr -T %s -l Ar pattern\n"
	    "searches it, and\n.Ql pctr -T %s -n -s Ar event\n"
	    "shows what would be programmed.\n", d->name, d->name);
}

static void
write_counters(FILE *fp, const struct draft *d, const struct table_section *s)
{
	unsigned int	nfixed = (unsigned int)__builtin_popcount(s->fixed);

	if (d->nsections > 1)
		fprintf(fp, "A\n.Li %s\ncore has", s->name);
	else
		fputs("The CPU has", fp);
	fprintf(fp, " %u general counters", s->general);
	if (nfixed > 0 && d->family == FAMILY_ARM)
		fputs(" and a cycle counter", fp);
	else if (nfixed > 0)
		fprintf(fp, " and %u fixed (%s), which pctr numbers after "
		    "the general ones", nfixed, draft_counters(s->fixed, 0));
	fputs(".\n", fp);
}

static void
write_notes(FILE *fp, const struct draft *d)
{
	const char	*pending = ".Ss Notes\n";
	bool		 any = false;
	size_t		 i;

	for (i = 0; i < d->nnotes; i++) {
		if (*d->notes[i] == '\0') {
			if (any)
				pending = ".Pp\n";
			continue;
		}
		fputs(pending, fp);
		roff_text(fp, d->notes[i]);
		pending = "";
		any = true;
	}
}

static void
write_subheading(FILE *fp, const struct draft *d, const struct draft_section *s)
{
	if (d->nsections > 1)
		fprintf(fp, ".Ss %s\n", s->head.name);
}

/* The heading is written only if there is something to go under it. */
static void
write_aliases(FILE *fp, const struct draft *d, const char *heading,
    bool portable)
{
	const struct draft_section	*s;
	size_t				 i, n;

	for (s = d->section; s < d->section + d->nsections; s++) {
		for (i = n = 0; i < s->naliases; i++) {
			if (is_portable(s->aliases[i].name) != portable)
				continue;
			if (n++ == 0) {
				fputs(heading, fp);
				heading = "";
				write_subheading(fp, d, s);
				fputs(".Bl -tag -width 26n -compact\n", fp);
			}
			fputs(".It Cm", fp);
			roff_argument(fp, s->aliases[i].name);
			fputs("\n.Li", fp);
			roff_argument(fp, s->aliases[i].text);
			putc('\n', fp);
		}
		if (n > 0)
			fputs(".El\n", fp);
	}
}

void
write_page(FILE *fp, const struct draft *d)
{
	const struct draft_section	*s, *end = d->section + d->nsections;
	uint64_t			 mark = xmark();

	write_header(fp, d);
	write_cpus(fp, d);
	fputs(".Pp\n", fp);
	for (s = d->section; s < end; s++)
		write_counters(fp, d, &s->head);
	fputs("An event can use any general counter unless its entry says "
	    "otherwise.\n", fp);
	write_notes(fp, d);
	write_aliases(fp, d, ".Sh PORTABLE NAMES\n", true);
	fputs(".Sh EVENTS\n", fp);
	for (s = d->section; s < end; s++) {
		write_subheading(fp, d, s);
		write_events(fp, d, s);
	}
	write_aliases(fp, d, ".Sh OTHER NAMES\n", false);
	fputs(".Sh SEE ALSO\n.Xr pctr 1 ,\n.Xr pctr-table 5\n", fp);
	xfree_since(mark);
}

static void
write_named_list(FILE *fp, const struct named_event *v, size_t n)
{
	char	*synonyms, *word;

	fputs(".Bl -tag -width 24n -compact\n", fp);
	for (; n > 0; v++, n--) {
		fprintf(fp, ".It Cm %s", v->name);
		synonyms = xstrdup(v->synonyms);
		while ((word = strsep(&synonyms, " ")) != NULL && *word != '\0')
			fprintf(fp, " , %s", word);
		putc('\n', fp);
		roff_text(fp, xasprintf("%s.", v->description));
	}
	fputs(".El\n", fp);
}

static void
write_named_events(FILE *fp, const struct catalog *c)
{
	(void)c;
	fputs(".Ss Portable events\n"
	    "Each CPU's page gives the event behind each of these that it "
	    "has.\n.Pp\n", fp);
	write_named_list(fp, portable_events, nitems(portable_events));
	fputs(".Ss Kernel events\nThese need no PMU.\n.Pp\n", fp);
	write_named_list(fp, kernel_events, nitems(kernel_events));
}

static void
write_vendor_events(FILE *fp, const struct catalog *c)
{
	const struct draft	*d;
	const struct vendor	*v;

	for (v = vendors; v < vendors + NVENDORS; v++)
		for (d = c->tables; d < c->tables + c->ntables; d++) {
			if (strcmp(d->name, v->common) != 0)
				continue;
			fprintf(fp, ".Ss Common %s events\n"
			    "A CPU that has no table of its own gets these; "
			    "see\n.Xr pctr-%s 7 .\n", v->title, d->name);
			write_events(fp, d, &d->section[0]);
		}
}

static void
write_index(FILE *fp, const struct catalog *c)
{
	const struct draft	*d;
	size_t			 v;

	for (v = 0; v < NVENDORS; v++) {
		fprintf(fp, ".Pp\n%s:\n"
		    ".Bl -tag -width 25n -offset 2n -compact\n",
		    vendors[v].title);
		for (d = c->tables; d < c->tables + c->ntables; d++)
			if (vendor_of(d) == v) {
				fprintf(fp, ".It Xr pctr-%s 7\n", d->name);
				roff_text(fp, d->title);
			}
		fputs(".El\n", fp);
	}
}

void
write_manual(FILE *fp, const struct catalog *c, const char *template)
{
	static const struct {
		const char	*line;
		void		(*write)(FILE *, const struct catalog *);
	} markers[] = {
		{ ".\\\" @NAMED-EVENTS@\n", write_named_events },
		{ ".\\\" @VENDOR-EVENTS@\n", write_vendor_events },
		{ ".\\\" @TABLE-INDEX@\n", write_index }
	};
	FILE	*in;
	char	*line = NULL;
	size_t	 i, size = 0, found = 0;

	if ((in = fopen(template, "r")) == NULL)
		die("%s: %s", template, strerror(errno));
	while (getline(&line, &size, in) != -1) {
		for (i = 0; i < nitems(markers); i++)
			if (strcmp(line, markers[i].line) == 0)
				break;
		if (i == nitems(markers)) {
			fputs(line, fp);
			continue;
		}
		markers[i].write(fp, c);
		found++;
	}
	if (ferror(in) || found != nitems(markers))
		die("%s: needs each of its three markers once", template);
	free(line);
	fclose(in);
}
